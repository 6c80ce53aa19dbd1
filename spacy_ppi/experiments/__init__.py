"""The experiments of Rosario and Hearst (2005), on data that can be had today."""
