"""Dictionary and glossary files in the formats that people have, and their compiled form."""
