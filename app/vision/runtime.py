"""ONNX Runtime sessions, and the folder where models are cached."""

import os
from functools import cache
from pathlib import Path

import cv2
import onnxruntime
from platformdirs import user_cache_path

# The workers fill the cores, so no library starts threads of its own.
cv2.setNumThreads(1)


def model_folder() -> Path:
    return Path(os.environ.get("SIGHTSCREEN_MODELS") or user_cache_path("sightscreen"))


@cache
def session(model: Path) -> onnxruntime.InferenceSession:
    """Runs on a GPU where ONNX Runtime was installed with one."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    options.enable_cpu_mem_arena = False  # It would keep the largest picture's memory for good.
    wanted = ("CUDAExecutionProvider", "CPUExecutionProvider")
    providers = [name for name in wanted if name in onnxruntime.get_available_providers()]
    return onnxruntime.InferenceSession(model, options, providers=providers)
