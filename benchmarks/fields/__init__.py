"""One form with every kind of field, in five toolkits."""
