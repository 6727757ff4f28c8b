package io.hcpreconciler.config;

import io.hcpreconciler.objects.Api;
import io.hcpreconciler.objects.Resource;
import io.hcpreconciler.support.KebabCase;

/** Which objects may waive findings by annotation. */
public enum AnnotationWaivers implements KebabCase {
  ANYWHERE,
  /** A guest's objects are its own administrators' to edit. */
  OUTSIDE_GUESTS,
  NOWHERE;

  boolean countOn(Resource resource) {
    return this == ANYWHERE || (this == OUTSIDE_GUESTS && resource.api() != Api.GUEST);
  }
}
