package io.hcpreconciler.support;

/** A place in a file; lines count from 1. */
public record Location(String file, int line) {}
