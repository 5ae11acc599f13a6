"""Each engine as a link of a translation system: how it is trained, and how it translates a batch."""
