"""The pages that teach: the lessons and the glossary."""
