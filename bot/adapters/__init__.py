"""One adapter a platform. Adapters translate, and do nothing else."""
