"""The pages that bring data in, ask what if, and take results out."""
