"""What drills are made of: systems, the manifests that deploy them, and faults."""
