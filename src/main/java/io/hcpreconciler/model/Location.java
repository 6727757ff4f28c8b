package io.hcpreconciler.model;

/** A place in a file; lines count from 1. */
public record Location(String file, int line) {}
