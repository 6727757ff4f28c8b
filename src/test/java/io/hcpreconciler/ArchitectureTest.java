package io.hcpreconciler;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.hcpreconciler.kube.ApiClient;
import java.io.File;
import java.net.Socket;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the table of packages in docs/architecture.md. */
class ArchitectureTest {
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("io.hcpreconciler");
  private static final String[] PURE = packages("model scheduling rules");

  @ParameterizedTest
  @CsvSource({
    "model,      model",
    "yaml,       model",
    "config,     model yaml",
    "scheduling, model config",
    "rules,      model config scheduling",
    "kube,       model config yaml",
    "source,     model config yaml kube",
    "store,      model config",
    "report,     model config yaml",
    "fix,        model config yaml rules source",
    "apply,      model config rules kube source store",
    "job,        model config rules source store report"
  })
  void aPackageUsesOnlyThoseBelowIt(String name, String mayUse) {
    noClasses()
        .that()
        .resideInAnyPackage(packages(name))
        .should()
        .dependOnClassesThat(
            resideInAPackage("io.hcpreconciler..")
                .and(not(resideInAnyPackage(packages(name + " " + mayUse)))))
        .allowEmptyShould(true)
        .check(MAIN);
  }

  @Test
  void rulesArePureFunctions() {
    noClasses()
        .that()
        .resideInAnyPackage(PURE)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.springframework..", "okhttp3..", "java.sql..")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Files.class, File.class, Socket.class)
        .orShould()
        .callMethod(Instant.class, "now")
        .check(MAIN);
  }

  @Test
  void onlyApplyWritesToACluster() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages("apply"))
        .should()
        .callMethodWhere(
            DescribedPredicate.describe(
                "ApiClient.write",
                (JavaMethodCall call) ->
                    call.getTargetOwner().isEquivalentTo(ApiClient.class)
                        && call.getName().equals("write")))
        .check(MAIN);
  }

  @Test
  void ourCodeIsOnJackson3() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("com.fasterxml.jackson.databind..", "com.fasterxml.jackson.core..")
        .check(MAIN);
  }

  private static String[] packages(String names) {
    return Arrays.stream(names.split(" ", -1))
        .map(name -> "io.hcpreconciler." + name + "..")
        .toArray(String[]::new);
  }
}
