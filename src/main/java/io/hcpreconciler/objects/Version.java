package io.hcpreconciler.objects;

import io.hcpreconciler.support.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An OpenShift release, such as 4.17.9. */
public record Version(int major, int minor, int patch) implements Comparable<Version> {
  public static final Comparator<Version> BY_MINOR =
      Comparator.comparingInt(Version::major).thenComparingInt(Version::minor);

  private static final Pattern NUMBERS =
      Pattern.compile("(\\d{1,4})\\.(\\d{1,4})(?:\\.(\\d{1,4}))?");
  private static final Pattern TAG = Pattern.compile(":(\\d{1,4}\\.\\d{1,4}\\.\\d{1,4})[^/:]*$");

  /** The first version in a text. One without a patch level is the first of its minor release. */
  public static Optional<Version> of(String text) {
    return allIn(text).findFirst();
  }

  /** The version in a release image's tag, or "" if only a digest names it. */
  public static String inTag(String releaseImage) {
    Matcher tag = TAG.matcher(releaseImage.replaceFirst("@.*", ""));
    return tag.find() ? tag.group(1) : "";
  }

  /** The HyperShift operator's own release, which is the newest that its ConfigMap lists. */
  public static Optional<Version> ofOperator(List<Resource> supportedVersions) {
    return supportedBy(supportedVersions).stream().max(Comparator.naturalOrder());
  }

  /** The minor releases in the HyperShift operator's ConfigMap, oldest first. */
  public static List<Version> supportedBy(List<Resource> supportedVersions) {
    return supportedVersions.stream()
        .flatMap(configMap -> allIn(Json.text(configMap.json(), "/data/supported-versions")))
        .sorted()
        .toList();
  }

  /** How many minor releases it is ahead of the other. HyperShift counts 5.0 as 4.23. */
  public int minorsAhead(Version other) {
    return minorOfFour() - other.minorOfFour();
  }

  /** The minor release of Kubernetes 1 that it has: 4.14 has 1.27. */
  public int kubernetesMinor() {
    return minorOfFour() + 13;
  }

  private int minorOfFour() {
    return minor + (major - 4) * 23;
  }

  /** Such as "4.17". */
  public String minorRelease() {
    return major + "." + minor;
  }

  @Override
  public int compareTo(Version other) {
    return BY_MINOR.thenComparingInt(Version::patch).compare(this, other);
  }

  @Override
  public String toString() {
    return minorRelease() + "." + patch;
  }

  private static Stream<Version> allIn(String text) {
    return NUMBERS
        .matcher(text)
        .results()
        .map(
            parts ->
                new Version(
                    Integer.parseInt(parts.group(1)),
                    Integer.parseInt(parts.group(2)),
                    parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3))));
  }
}
