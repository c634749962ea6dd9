"""The blocked Gibbs sampler: abilities given items and items given abilities, linear in the responses."""
