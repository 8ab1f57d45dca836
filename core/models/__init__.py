"""The models that judges ask, on this machine or on a server, and the record of every call to them."""
