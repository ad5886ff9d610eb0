"""The tracks that narrow the course, and the exam domains behind two of them."""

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
THEMES = ("scheduling", "gpu")
TRACKS = (*THEMES, *DOMAINS)
