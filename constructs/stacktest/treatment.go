package stacktest

import (
	"slices"
	"strings"

	"github.com/cdktfeks/cdktf-eks/internal/snapshot"
)

// treatment is what the provider and AWS do about a changed attribute.
type treatment int

const (
	unclassified treatment = iota
	inPlace
	// size is in place when it grows, and removes nodes when it shrinks.
	size
	roll
	replace
)

// typeRules lists the attributes of a resource type by treatment. A name covers all that is inside it, and
// the longest name wins. What is not listed is unclassified.
type typeRules struct {
	replace, roll, size, inPlace string
	// rolling completes "the change will".
	rolling string
	// follows maps each computed attribute that an update changes to what it follows: a path, or "" for any.
	follows map[string]string
	// keepsNothing says that an attribute which is left out is cleared, unless it is the generated one.
	keepsNothing bool
	generated    string
}

func (r typeRules) clears(path string) bool { return r.keepsNothing && path != r.generated }

// treatments holds the types that the library makes. `make edits` compares it with real plans.
var treatments = map[string]typeRules{
	"terraform_data": {replace: "triggers_replace", inPlace: "input", follows: map[string]string{"output": "input"}, keepsNothing: true},
	"helm_release": {
		replace: "name namespace", inPlace: "atomic cleanup_on_fail create_namespace max_history timeout wait wait_for_jobs",
		follows: map[string]string{"metadata": "", "manifest": "", "id": ""},
	},

	"aws_eks_cluster": {
		replace: "name role_arn bootstrap_self_managed_addons access_config.bootstrap_cluster_creator_admin_permissions " +
			"kubernetes_network_config.ip_family kubernetes_network_config.service_ipv4_cidr outpost_config",
		roll: "version", rolling: "upgrade the control plane, which cannot be undone",
		inPlace: "control_plane_scaling_config deletion_protection enabled_cluster_log_types force_update_version upgrade_policy zonal_shift_config " +
			"vpc_config.endpoint_private_access vpc_config.endpoint_public_access vpc_config.public_access_cidrs vpc_config.security_group_ids",
	},
	"aws_eks_node_group": {
		replace: "ami_type capacity_type cluster_name disk_size instance_types launch_template.id launch_template.name " +
			"node_group_name node_group_name_prefix node_role_arn remote_access subnet_ids",
		roll: "launch_template.version release_version version", size: "scaling_config.desired_size scaling_config.max_size", rolling: "replace or remove nodes",
		inPlace: "force_update_version labels node_repair_config scaling_config.min_size taint update_config",
	},
	"aws_autoscaling_group": {
		replace: "name name_prefix initial_lifecycle_hook",
		roll:    "launch_template mixed_instances_policy vpc_zone_identifier", size: "desired_capacity max_size", rolling: "replace or remove nodes",
		inPlace: "capacity_rebalance default_cooldown default_instance_warmup enabled_metrics force_delete health_check_grace_period " +
			"instance_maintenance_policy instance_refresh metrics_granularity min_size protect_from_scale_in tag termination_policies wait_for_capacity_timeout",
	},
	// A template changes no node by itself. The groups that use its latest version do.
	"aws_launch_template": {
		replace: "name name_prefix",
		inPlace: "block_device_mappings capacity_reservation_specification cpu_options credit_specification description disable_api_stop " +
			"disable_api_termination ebs_optimized enclave_options iam_instance_profile image_id instance_market_options instance_requirements " +
			"instance_type key_name license_specification maintenance_options metadata_options monitoring network_interfaces placement " +
			"private_dns_name_options tag_specifications update_default_version user_data vpc_security_group_ids",
		follows: map[string]string{"latest_version": "", "default_version": ""}, keepsNothing: true, generated: "name",
	},
	"aws_autoscaling_group_tag":      {replace: "autoscaling_group_name tag.key", inPlace: "tag"},
	"aws_autoscaling_lifecycle_hook": {replace: "autoscaling_group_name name", inPlace: "default_result heartbeat_timeout notification_metadata"},
	"aws_placement_group":            {replace: "name partition_count spread_level strategy"},
	"aws_eks_fargate_profile":        {replace: "cluster_name fargate_profile_name pod_execution_role_arn selector subnet_ids"},
	"aws_eks_addon": {
		replace: "addon_name cluster_name",
		roll:    "addon_version configuration_values pod_identity_association service_account_role_arn", rolling: "restart the add-on's pods",
		inPlace: "preserve resolve_conflicts_on_create resolve_conflicts_on_update",
	},
	"aws_eks_access_entry":              {replace: "cluster_name principal_arn type", inPlace: "kubernetes_groups user_name"},
	"aws_eks_access_policy_association": {replace: "access_scope cluster_name policy_arn principal_arn"},
	"aws_eks_pod_identity_association":  {replace: "cluster_name namespace service_account", inPlace: "disable_session_tags role_arn target_role_arn"},
	"aws_eks_identity_provider_config":  {replace: "cluster_name oidc"},
	"aws_eks_capability":                {replace: "capability_name cluster_name type", inPlace: "role_arn"},

	"aws_iam_role":                    {replace: "name name_prefix path", inPlace: "assume_role_policy description force_detach_policies max_session_duration permissions_boundary"},
	"aws_iam_role_policy":             {replace: "name name_prefix role", inPlace: "policy"},
	"aws_iam_role_policy_attachment":  {replace: "policy_arn role"},
	"aws_iam_policy":                  {replace: "description name name_prefix path", inPlace: "policy"},
	"aws_iam_instance_profile":        {replace: "name name_prefix path"},
	"aws_iam_openid_connect_provider": {replace: "url", inPlace: "client_id_list thumbprint_list"},
	"aws_rolesanywhere_profile":       {inPlace: "accept_role_session_name duration_seconds managed_policy_arns name role_arns session_policy"},
	"aws_rolesanywhere_trust_anchor":  {inPlace: "name"},
	"aws_kms_key":                     {inPlace: "deletion_window_in_days description enable_key_rotation policy rotation_period_in_days"},
	"aws_kms_alias":                   {replace: "name name_prefix", inPlace: "target_key_id"},
	"aws_cloudwatch_log_group":        {replace: "log_group_class name name_prefix", inPlace: "kms_key_id retention_in_days skip_destroy"},
	"aws_cloudwatch_event_rule":       {replace: "event_bus_name name name_prefix", inPlace: "description event_pattern"},
	"aws_cloudwatch_event_target":     {replace: "event_bus_name rule target_id", inPlace: "arn"},
	"aws_sqs_queue":                   {replace: "name name_prefix", inPlace: "kms_master_key_id message_retention_seconds policy sqs_managed_sse_enabled"},

	"aws_security_group":                  {replace: "description name name_prefix vpc_id", inPlace: "revoke_rules_on_delete"},
	"aws_vpc_security_group_ingress_rule": {replace: "security_group_id", inPlace: "description"},
	"aws_vpc_security_group_egress_rule":  {replace: "security_group_id", inPlace: "description"},
	"aws_default_security_group":          {replace: "vpc_id"},
	"aws_ec2_tag":                         {replace: "key resource_id", inPlace: "value"},
	"aws_vpc":                             {replace: "cidr_block", follows: map[string]string{"ipv6_cidr_block": "assign_generated_ipv6_cidr_block"}},
	"aws_vpc_ipv4_cidr_block_association": {replace: "cidr_block vpc_id"},
	"aws_subnet":                          {replace: "availability_zone availability_zone_id cidr_block vpc_id", inPlace: "map_public_ip_on_launch"},
	"aws_route_table":                     {replace: "vpc_id"},
	"aws_route_table_association":         {replace: "subnet_id"},
	"aws_route":                           {replace: "destination_cidr_block destination_ipv6_cidr_block route_table_id"},
	"aws_internet_gateway":                {},
	"aws_egress_only_internet_gateway":    {replace: "vpc_id"},
	"aws_eip":                             {replace: "domain"},
	"aws_nat_gateway":                     {replace: "allocation_id subnet_id"},
	"aws_vpc_endpoint":                    {replace: "service_name vpc_endpoint_type vpc_id", inPlace: "policy"},
	"aws_flow_log":                        {replace: "log_destination log_destination_type log_format max_aggregation_interval traffic_type vpc_id"},
}

// treatmentOf returns the treatment of an attribute, and the name by which to mention it.
func treatmentOf(resource *instance, path string) (treatment, string) {
	top, _, _ := strings.Cut(path, ".")
	rules, known := treatments[resource.kind]
	switch {
	case slices.Contains(snapshot.Items(resource.attributes["instance_refresh.triggers"]), any(top)):
		return roll, top
	case top == "timeouts", known && (top == "tags" || top == "tags_all"):
		return inPlace, top
	}
	found, longest := unclassified, ""
	for treatment, names := range map[treatment]string{replace: rules.replace, roll: rules.roll, size: rules.size, inPlace: rules.inPlace} {
		for name := range strings.FieldsSeq(names) {
			if within(path, name) && len(name) > len(longest) {
				found, longest = treatment, name
			}
		}
	}
	if found == unclassified {
		return found, top
	}
	return found, longest
}
