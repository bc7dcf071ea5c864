"""Many games at once: the simulator, its worker processes, and users' own agents."""
