"""The sample: a simulated tour of fictional players, and the truth hidden behind its results."""

from tennis_models.simulate.sample import sample_folder, write_sample
from tennis_models.simulate.truth import align_truth, load_truth, true_probability

__all__ = ["align_truth", "load_truth", "sample_folder", "true_probability", "write_sample"]
