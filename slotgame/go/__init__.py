"""A small game of Go, and the tree search that plays it with the slot machines' ucb."""
