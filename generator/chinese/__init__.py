"""Classical Chinese verse: shapes, prosody and the forms that the sampler writes."""
