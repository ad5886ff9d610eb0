"""The front ends. Each shows the events of the one loop, and sends it inputs."""
