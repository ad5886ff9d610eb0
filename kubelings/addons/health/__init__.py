"""Stand-ins for two node agents, and the reporter that turns their health into conditions."""
