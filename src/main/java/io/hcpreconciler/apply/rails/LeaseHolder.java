package io.hcpreconciler.apply.rails;

import io.hcpreconciler.support.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * This process, as it names itself in a Lease.
 *
 * @param place equal only for processes that see each other's ids
 */
public record LeaseHolder(String place, long pid, String nonce) {
  private static final Pattern IDENTITY = Pattern.compile("hcp-reconciler_(\\w+)_(\\d{1,18})_\\w+");

  public static LeaseHolder ofThisProcess() {
    return new LeaseHolder(here(), ProcessHandle.current().pid(), random());
  }

  String identity() {
    return "hcp-reconciler_" + place + "_" + pid + "_" + nonce;
  }

  /**
   * Whether another holder is certainly dead. Nothing in the state could prove that, since a copy
   * of the state may be running too.
   */
  boolean outlives(String identity) {
    Matcher other = IDENTITY.matcher(identity);
    return other.matches()
        && other.group(1).equals(place)
        && ProcessHandle.of(Long.parseLong(other.group(2))).isEmpty();
  }

  /** One boot of one kernel, one PID namespace and one user. Without /proc, nowhere else. */
  private static String here() {
    try {
      return Digest.of(
              Files.readString(Path.of("/proc/sys/kernel/random/boot_id")),
              Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString(),
              Files.getOwner(Path.of("/proc/self")).getName(),
              Files.readString(Path.of("/proc/sys/kernel/hostname")))
          .substring(0, 16);
    } catch (IOException e) {
      return random();
    }
  }

  private static String random() {
    return UUID.randomUUID().toString().substring(24);
  }
}
