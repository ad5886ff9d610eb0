"""Installing the add-ons on a cluster, for a scene or for `addon`."""
