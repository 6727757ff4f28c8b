package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An OpenShift release without its patch level, such as 4.17. */
public record MinorRelease(int major, int minor) implements Comparable<MinorRelease> {
  private static final Pattern START = Pattern.compile("(\\d{1,4})\\.(\\d{1,4})");

  /** The release that a version such as 4.17.9 belongs to. */
  public static Optional<MinorRelease> of(String version) {
    Matcher start = START.matcher(version);
    return start.lookingAt()
        ? Optional.of(
            new MinorRelease(Integer.parseInt(start.group(1)), Integer.parseInt(start.group(2))))
        : Optional.empty();
  }

  /** The HyperShift operator's own release, which is the newest that it says it supports. */
  public static Optional<MinorRelease> newestIn(List<Resource> supportedVersions) {
    return supportedVersions.stream()
        .map(configMap -> Json.text(configMap.json(), "/data/supported-versions"))
        .flatMap(versions -> START.matcher(versions).results())
        .flatMap(version -> of(version.group()).stream())
        .max(Comparator.naturalOrder());
  }

  @Override
  public int compareTo(MinorRelease other) {
    return major != other.major
        ? Integer.compare(major, other.major)
        : Integer.compare(minor, other.minor);
  }

  @Override
  public String toString() {
    return major + "." + minor;
  }
}
