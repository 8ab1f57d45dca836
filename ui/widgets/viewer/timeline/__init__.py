"""The timeline under the picture, with its thumbnails, marks and loudness curve."""
