"""The slot machines, from their pixels up to a floor of them."""
