"""The rules of Go, and the tree search that plays it."""
