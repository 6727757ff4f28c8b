package io.hcpreconciler.config;

import io.hcpreconciler.snapshot.ClusterId;
import io.hcpreconciler.support.Digest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of N parts of a fleet. A cluster's part depends on its name alone, so it never moves. */
public record Shard(int index, int count) {
  private static final Pattern FORM = Pattern.compile("(\\d{1,5})/(\\d{1,5})");

  /** N/N is 0/N, so that counting from 0 and from 1 both cover the fleet. */
  public static Shard parse(String text) {
    Matcher form = FORM.matcher(text);
    if (form.matches()) {
      int index = Integer.parseInt(form.group(1));
      int count = Integer.parseInt(form.group(2));
      if (count > 0 && index <= count) {
        return new Shard(index % count, count);
      }
    }
    throw new IllegalArgumentException("'" + text + "' is not a shard such as 0/4");
  }

  public boolean holds(ClusterId cluster) {
    return Long.parseLong(Digest.of(cluster.name()).substring(0, 12), 16) % count == index;
  }

  @Override
  public String toString() {
    return index + "/" + count;
  }
}
