"""What each job runs: read the inputs, call the science, write into `out`."""
