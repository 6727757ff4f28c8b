package io.hcpreconciler.objects;

/** The fewest and the most machines that a pool may have. */
public record Bounds(int min, int max) {
  public static Bounds exactly(int size) {
    return new Bounds(size, size);
  }
}
