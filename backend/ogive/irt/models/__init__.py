"""Model definitions: the parameter layout, item families, latent distributions and the PyMC graph."""
