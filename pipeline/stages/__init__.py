"""The stages: plain functions that fill a folder from files and from the folders of earlier stages."""
