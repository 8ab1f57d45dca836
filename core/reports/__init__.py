"""Reports, data and markers for people who will never open Stopline. Nothing here reads a project."""
