"""The one loop, and the modes that decide what is shown, allowed and recorded."""
