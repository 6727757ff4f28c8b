/** Rules about how a control plane's services are published. */
@NullMarked
package io.hcpreconciler.rules.publishing;

import org.jspecify.annotations.NullMarked;
