"""The pages that teach: lessons, play and the glossary."""
