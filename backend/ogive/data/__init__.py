"""The arrays that the layers exchange, and the rules and queries on them."""
