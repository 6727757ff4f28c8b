package io.hcpreconciler.config;

import io.hcpreconciler.finding.Unread;
import io.hcpreconciler.snapshot.ClusterRef;
import io.hcpreconciler.support.BadInput;
import io.hcpreconciler.support.Words;
import java.util.List;

/** The one cluster that a name given to a command which writes can mean. */
public final class WriteTarget {
  private WriteTarget() {}

  /**
   * With its hub, if it was found.
   *
   * @throws BadInput if the name has no hub, and fits or may fit clusters on two
   */
  public static ClusterRef of(ClusterRef given, List<ClusterRef> fleet, List<Unread> unread) {
    if (given.hub() != null) {
      return given;
    }
    List<ClusterRef> fits =
        fleet.stream().filter(each -> each.name().equals(given.name())).distinct().toList();
    List<String> names = fits.stream().map(ClusterRef::display).toList();
    List<String> unseen = Unread.hubsThatMayHold(given, unread);
    if (fits.size() > 1) {
      throw new BadInput(
          "'%s' fits clusters on %d hubs, so nothing was changed; say which: %s"
              .formatted(given.name(), fits.size(), String.join(" or ", names)));
    } else if (!unseen.isEmpty()) {
      throw new BadInput(
          "'%s' may fit a cluster on %s, which could not be read, so nothing was changed; name the hub, as in %s"
              .formatted(
                  given.name(),
                  Words.list(unseen),
                  names.isEmpty() ? given.name() + "@HUB" : names.get(0)));
    }
    return fits.isEmpty() ? given : fits.get(0);
  }
}
