@param io.hcpreconciler.finding.ClusterReport cluster
@for(var label : cluster.labels().entrySet())<i>${label.getKey()}=${label.getValue()}</i> @endfor