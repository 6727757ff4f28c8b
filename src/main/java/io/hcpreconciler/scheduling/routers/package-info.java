/** The routers that an IngressController asks for, and the workers that could take them. */
@NullMarked
package io.hcpreconciler.scheduling.routers;

import org.jspecify.annotations.NullMarked;
