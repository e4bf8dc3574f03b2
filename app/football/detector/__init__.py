"""The paper's detector: two streams through a CNN, their fusion, and a kernel SVM."""
