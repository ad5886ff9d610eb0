"""From a learner's saved file to objects in the cluster."""
