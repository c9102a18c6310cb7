package schema

import (
	"bytes"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	apps "k8s.io/api/apps/v1"
	autoscaling "k8s.io/api/autoscaling/v2"
	core "k8s.io/api/core/v1"
	networking "k8s.io/api/networking/v1"
	policy "k8s.io/api/policy/v1"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/json"
	"sigs.k8s.io/yaml"
)

type objects struct {
	namespace  core.Namespace
	settings   core.ConfigMap
	service    core.Service
	deployment apps.Deployment
	budget     policy.PodDisruptionBudget
	autoscaler autoscaling.HorizontalPodAutoscaler
	ingress    networking.Ingress
	network    networking.NetworkPolicy
}

// build decodes as the API server does, since kustomize lets a misspelt field pass.
func build(t *testing.T) *objects {
	t.Helper()
	if _, err := exec.LookPath("kustomize"); err != nil && os.Getenv("CI") == "" {
		t.Skip("kustomize is not installed")
	}
	cmd := exec.Command("kustomize", "build", "../../kubernetes")
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	o := &objects{}
	wanted := map[string]any{
		"v1 Namespace": &o.namespace, "v1 ConfigMap": &o.settings, "v1 Service": &o.service, "apps/v1 Deployment": &o.deployment,
		"policy/v1 PodDisruptionBudget": &o.budget, "autoscaling/v2 HorizontalPodAutoscaler": &o.autoscaler,
		"networking.k8s.io/v1 Ingress": &o.ingress, "networking.k8s.io/v1 NetworkPolicy": &o.network,
	}
	for document := range bytes.SplitSeq(out, []byte("\n---\n")) {
		var head meta.TypeMeta
		text, err := yaml.YAMLToJSONStrict(document)
		if err != nil || yaml.Unmarshal(document, &head) != nil {
			t.Fatalf("%v in:\n%s", err, document)
		}
		kind := head.APIVersion + " " + head.Kind
		if wanted[kind] == nil {
			t.Fatalf("an unknown kind, or a second of it: %s", kind)
		}
		if faults, err := json.UnmarshalStrict(text, wanted[kind]); err != nil || len(faults) > 0 {
			t.Fatalf("%s: %v %v", kind, err, faults)
		}
		delete(wanted, kind)
	}
	for kind := range wanted {
		t.Fatalf("there is no %s", kind)
	}
	return o
}

func TestKubernetes(t *testing.T) {
	o := build(t)
	template := o.deployment.Spec.Template
	pod, node := template.Spec, template.Spec.Containers[0]
	selects := func(wanted map[string]string) bool {
		return len(wanted) > 0 && labels.SelectorFromSet(wanted).Matches(labels.Set(template.Labels))
	}
	ports := map[string]int32{}
	for _, port := range node.Ports {
		ports[port.Name] = port.ContainerPort
	}
	probes := func(p *core.Probe, path string) bool {
		return p.HTTPGet.Path == path && ports[p.HTTPGet.Port.StrVal] == 8080
	}
	drain, _ := time.ParseDuration(o.settings.Data["MUTORERE_DRAIN_DELAY"])
	grace := time.Duration(*pod.TerminationGracePeriodSeconds) * time.Second
	exposed, backend := o.service.Spec.Ports, o.ingress.Spec.Rules[0].HTTP.Paths[0].Backend.Service
	host, guard := o.ingress.Spec.Rules[0].Host, node.SecurityContext

	for claim, holds := range map[string]bool{
		"the deployment selects its pods": selects(o.deployment.Spec.Selector.MatchLabels),
		"the service selects the pods":    selects(o.service.Spec.Selector),
		"the budget selects the pods":     selects(o.budget.Spec.Selector.MatchLabels),
		"the policy selects the pods":     selects(o.network.Spec.PodSelector.MatchLabels),
		"the pods spread out":             selects(pod.TopologySpreadConstraints[0].LabelSelector.MatchLabels),

		"the service has only the players' port": len(exposed) == 1 && ports[exposed[0].TargetPort.StrVal] == 8080,
		"the ingress leads to the service":       backend.Name == o.service.Name && backend.Port.Name == exposed[0].Name,
		"the ingress has TLS for its host":       slices.Contains(o.ingress.Spec.TLS[0].Hosts, host),
		"the public URL is the ingress's":        strings.HasPrefix(o.settings.Data["MUTORERE_PUBLIC_URL"], "https://"+host+"/"),
		"the admin port is not open to all": !slices.ContainsFunc(o.network.Spec.Ingress, func(r networking.NetworkPolicyIngressRule) bool {
			return len(r.From) == 0 && (len(r.Ports) != 1 || ports[r.Ports[0].Port.StrVal] != 8080)
		}),

		"the pods get the settings":         node.EnvFrom[0].ConfigMapRef.Name == o.settings.Name,
		"the Redis URL comes from a secret": node.Env[0].Name == "MUTORERE_REDIS" && node.Env[0].ValueFrom.SecretKeyRef != nil,
		"only readiness depends on Redis": probes(node.ReadinessProbe, "/readyz") &&
			probes(node.LivenessProbe, "/healthz") && probes(node.StartupProbe, "/healthz"),

		"a pod has time to drain":             drain > 0 && grace > drain+10*time.Second,
		"an update takes no pod away early":   o.deployment.Spec.Strategy.RollingUpdate.MaxUnavailable.String() == "0",
		"maintenance leaves a pod":            o.budget.Spec.MaxUnavailable.IntVal < *o.autoscaler.Spec.MinReplicas,
		"only the autoscaler counts the pods": o.autoscaler.Spec.ScaleTargetRef.Name == o.deployment.Name && o.deployment.Spec.Replicas == nil,
		"the autoscaler has requests to use":  !node.Resources.Requests.Cpu().IsZero() && !node.Resources.Requests.Memory().IsZero(),

		"the pods meet the restricted standard": *pod.SecurityContext.RunAsNonRoot && !*guard.AllowPrivilegeEscalation &&
			pod.SecurityContext.SeccompProfile.Type == core.SeccompProfileTypeRuntimeDefault &&
			slices.Equal(guard.Capabilities.Drop, []core.Capability{"ALL"}),
		"the file system is read-only": *guard.ReadOnlyRootFilesystem,
	} {
		if !holds {
			t.Error("it is not so that", claim)
		}
	}
}
