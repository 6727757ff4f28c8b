package io.hcpreconciler.support;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;

/** Says in a few words what went wrong underneath. */
public final class Failures {
  private Failures() {}

  public static String describe(Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    if (root instanceof AccessDeniedException) {
      return "permission denied";
    } else if (root instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (root instanceof FileAlreadyExistsException
        || root instanceof NotDirectoryException) {
      return "a file is in the way";
    } else if (root instanceof InvalidPathException path) {
      return path.getInput() + ": not a usable path; with accents, set LC_ALL=C.UTF-8";
    } else if (root instanceof FileSystemException system && system.getReason() != null) {
      return system.getReason();
    }
    return Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName())
        .lines()
        .findFirst()
        .orElse("");
  }
}
