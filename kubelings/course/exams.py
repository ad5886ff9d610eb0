"""The exams that an exercise can prepare for, and their domains. Each exam is also a track."""

DOMAINS = {
    "cka": {
        "architecture": "Cluster Architecture, Installation and Configuration",
        "workloads": "Workloads and Scheduling",
        "networking": "Services and Networking",
        "storage": "Storage",
        "troubleshooting": "Troubleshooting",
    },
    "ckad": {
        "design": "Application Design and Build",
        "deployment": "Application Deployment",
        "observability": "Application Observability and Maintenance",
        "configuration": "Application Environment, Configuration and Security",
        "networking": "Services and Networking",
    },
}
