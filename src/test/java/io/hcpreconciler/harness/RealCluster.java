package io.hcpreconciler.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** Marks a test class that uses {@link Planes}. They are empty when the class starts. */
@Inherited
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(RealCluster.Lifecycle.class)
public @interface RealCluster {
  /** Empties the planes before each test too. */
  boolean resetEachTest() default false;

  /** Finds the programs, and resets the planes. */
  final class Lifecycle implements BeforeAllCallback, BeforeEachCallback {
    @Override
    public void beforeAll(ExtensionContext context) {
      Conda.KUBERNETES.program("kube-apiserver");
      // A nested class keeps what its outer class set up.
      if (context.getEnclosingTestClasses().isEmpty()) {
        Planes.reset();
      }
    }

    @Override
    public void beforeEach(ExtensionContext context) {
      if (AnnotationSupport.findAnnotation(
              context.getRequiredTestClass(), RealCluster.class, context.getEnclosingTestClasses())
          .filter(RealCluster::resetEachTest)
          .isPresent()) {
        Planes.reset();
      }
    }
  }
}
