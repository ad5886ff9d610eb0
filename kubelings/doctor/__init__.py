"""`doctor`: what about this machine would stop the course, and the fix. It changes nothing."""
