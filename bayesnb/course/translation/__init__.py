"""Finding what there is to translate, and putting translations into a notebook."""
