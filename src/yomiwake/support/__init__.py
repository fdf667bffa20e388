"""What several parts need and none owns: flat arrays, the cache on disk, digests of our code, params.yaml."""
