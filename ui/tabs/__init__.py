"""The tabs under the verdict: all that it was made from."""
