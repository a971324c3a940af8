# A snapshot of a CDKTF app, by construct path. UPDATE_SNAPS=true go test rewrites it.
managed-node-groups:
  locals:
    cluster__eks_access-forms-hashes_59D00403: '${{for address, value in local.cluster__eks_access-forms-values_03905C36 : address => sha256(value)}}'
    cluster__eks_access-forms-values_03905C36:
      aws_eks_access_entry.cluster__eks_access-111122223333-role-platform-120ff55b_entry_73AD1781: arn:aws:iam::111122223333:role/platform
      aws_eks_access_policy_association.cluster__eks_access-111122223333-role-platform-120ff55b_AmazonEKSClusterAdminPolicy_4DCD0F43: arn:aws:iam::111122223333:role/platform AmazonEKSClusterAdminPolicy
    cluster_control-plane-zones_13912847:
      - ${aws_subnet.network_private-0_A0649C48.availability_zone}
      - ${aws_subnet.network_private-1_4188AF2B.availability_zone}
      - ${aws_subnet.network_private-2_96169D1F.availability_zone}
  provider:
    aws:
      - region: us-east-1
  terraform:
    backend:
      local:
        path: terraform.managed-node-groups.tfstate
    required_providers:
      aws:
        source: aws
        version: '>= 6.28, < 7.0'
managed-node-groups/_eks-guards/owners:
  terraform_data._eks-guards_owners_99692C67:
    input:
      name-arn-aws-iam-111122223333-role-platform-1c0d1ac3-150a1247-here: set
      name-coredns-42bff900: cluster
      name-coredns-42bff900-here: set
      name-coredns-42bff900-now: cluster
      name-managed-node-groups-f0a89cff: cluster
      name-managed-node-groups-f0a89cff-now: cluster
    lifecycle:
      ignore_changes:
        - input.name-coredns-42bff900
        - input.name-managed-node-groups-f0a89cff
      postcondition:
        - condition: ${self.input.name-coredns-42bff900 == self.input.name-coredns-42bff900-now}
          error_message: cluster has the add-on "coredns", which was deployed by ${self.input.name-coredns-42bff900}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-managed-node-groups-f0a89cff == self.input.name-managed-node-groups-f0a89cff-now}
          error_message: cluster has a cluster named "managed-node-groups", which was deployed by ${self.input.name-managed-node-groups-f0a89cff}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
managed-node-groups/_eks-lookups/addon-coredns-1-35-b6432b05:
  data.aws_eks_addon_version._eks-lookups_addon-coredns-1-35-b6432b05_374383CA:
    addon_name: coredns
    kubernetes_version: "1.35"
    most_recent: true
managed-node-groups/_eks-lookups/addon-kube-proxy-1-35-06e14084:
  data.aws_eks_addon_version._eks-lookups_addon-kube-proxy-1-35-06e14084_7A00E75A:
    addon_name: kube-proxy
    kubernetes_version: "1.35"
    most_recent: true
managed-node-groups/_eks-lookups/addon-vpc-cni-1-35-ad80a341:
  data.aws_eks_addon_version._eks-lookups_addon-vpc-cni-1-35-ad80a341_17158B25:
    addon_name: vpc-cni
    kubernetes_version: "1.35"
    most_recent: true
managed-node-groups/_eks-lookups/caller:
  data.aws_caller_identity._eks-lookups_caller_8D73FA1A: {}
managed-node-groups/_eks-lookups/nodes-managed-node-groups-managed-node-groups-batch:
  data.aws_instances._eks-lookups_nodes-managed-node-groups-managed-node-groups-batch_D2B50817:
    filter:
      - name: tag-key
        values:
          - kubernetes.io/cluster/managed-node-groups
      - name: tag:Name
        values:
          - managed-node-groups-batch
    instance_state_names:
      - pending
      - running
managed-node-groups/_eks-lookups/nodes-managed-node-groups-managed-node-groups-general:
  data.aws_instances._eks-lookups_nodes-managed-node-groups-managed-node-groups-general_29A93215:
    filter:
      - name: tag-key
        values:
          - kubernetes.io/cluster/managed-node-groups
      - name: tag:Name
        values:
          - managed-node-groups-general
    instance_state_names:
      - pending
      - running
managed-node-groups/_eks-lookups/release-BOTTLEROCKET_ARM_64-1-35-e8b2e577:
  data.aws_ssm_parameter._eks-lookups_release-BOTTLEROCKET_ARM_64-1-35-e8b2e577_7A8C46AB:
    name: /aws/service/bottlerocket/aws-k8s-1.35/arm64/latest/image_version
managed-node-groups/_eks-lookups/zones-3:
  data.aws_availability_zones._eks-lookups_zones-3_FD56D678:
    exclude_zone_ids:
      - cac1-az3
      - use1-az3
      - usw1-az2
    filter:
      - name: opt-in-status
        values:
          - opt-in-not-required
    lifecycle:
      postcondition:
        - condition: ${length(self.names) >= 3}
          error_message: The region has fewer than 3 zones that EKS supports. Lower ZoneCount in vpc.Props.
managed-node-groups/_eks-protection/managed-node-groups:
  terraform_data._eks-protection_managed-node-groups_9D69FB20:
    lifecycle:
      prevent_destroy: true
    triggers_replace: ${aws_eks_cluster.cluster_A4C38409.arn}
managed-node-groups/_eks-protection/managed-node-groups_uses-these-subnets_undo-the-edit-or-set-AllowSubnetRemoval-in-vpc-Props:
  ? terraform_data._eks-protection_managed-node-groups_uses-these-subnets_undo-the-edit-or-set-AllowSubnetRemoval-in-vpc-Props_ED0160A6
  : depends_on:
      - aws_eks_cluster.cluster_A4C38409
    for_each:
      network: in use
      private-0: ${aws_subnet.network_private-0_A0649C48.id}
      private-1: ${aws_subnet.network_private-1_4188AF2B.id}
      private-2: ${aws_subnet.network_private-2_96169D1F.id}
      public-0: ${aws_subnet.network_public-0_A4E682E0.id}
      public-1: ${aws_subnet.network_public-1_8D79547B.id}
      public-2: ${aws_subnet.network_public-2_7452BF82.id}
    lifecycle:
      prevent_destroy: true
    triggers_replace: ${each.value}
managed-node-groups/_eks-protection/managed-node-groups_uses-this-vpc_undo-the-edit-or-create-a-second-vpc-and-cluster:
  terraform_data._eks-protection_managed-node-groups_uses-this-vpc_undo-the-edit-or-create-a-second-vpc-and-cluster_EADCE320:
    depends_on:
      - aws_eks_cluster.cluster_A4C38409
    for_each:
      vpc: ${aws_vpc.network_vpc_4E8F0223.id}
    lifecycle:
      prevent_destroy: true
    triggers_replace: ${each.value}
managed-node-groups/batch/group:
  aws_eks_node_group.batch_group_D6379AEE:
    ami_type: AL2023_x86_64_STANDARD
    capacity_type: SPOT
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    depends_on:
      - aws_eks_addon.cluster__eks_addon-kube-proxy_addon_B1CEF6D7
      - aws_eks_addon.cluster__eks_addon-vpc-cni_addon_0E5E8826
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
      - terraform_data.cluster__eks_node-hold_566B6C68
    instance_types:
      - m7i.xlarge
      - m6i.xlarge
      - m6a.xlarge
    labels:
      workload: batch
    launch_template:
      id: ${aws_launch_template.batch_template_ED78A163.id}
      version: ${aws_launch_template.batch_template_ED78A163.latest_version}
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - node_group_name_prefix
        - scaling_config[0].desired_size
      postcondition:
        - condition: ${self.scaling_config[0].min_size <= self.scaling_config[0].desired_size && self.scaling_config[0].desired_size <= self.scaling_config[0].max_size}
          error_message: The group's live size is ${self.scaling_config[0].desired_size}, and EKS refuses a Size.Min above it or a Size.Max below it. Scale the group first, or set Size.Enforced for one deploy, which takes it to Size.Desired.
    node_group_name_prefix: batch-
    node_repair_config:
      enabled: false
    node_role_arn: ${aws_iam_role.cluster__eks_managed-nodes_role_E7296620.arn}
    scaling_config:
      desired_size: ${min(20, max(0, length(data.aws_instances._eks-lookups_nodes-managed-node-groups-managed-node-groups-batch_D2B50817.ids)))}
      max_size: 20
      min_size: 0
    subnet_ids:
      - ${aws_route_table_association.network_private-0-association_9499BF76.subnet_id}
      - ${aws_route_table_association.network_private-1-association_CA03EA97.subnet_id}
      - ${aws_route_table_association.network_private-2-association_2F16635C.subnet_id}
    tags:
      team: platform
    taint:
      - effect: NO_SCHEDULE
        key: workload
        value: batch
    update_config:
      max_unavailable_percentage: 33
      update_strategy: DEFAULT
    version: ${aws_eks_cluster.cluster_A4C38409.version}
managed-node-groups/batch/group-tags:
  aws_autoscaling_group_tag.batch_group-tags_B93645D6:
    autoscaling_group_name: ${aws_eks_node_group.batch_group_D6379AEE.resources[0].autoscaling_groups[0].name}
    for_each:
      Name: managed-node-groups-batch
      k8s.io/cluster-autoscaler/node-template/label/workload: batch
      k8s.io/cluster-autoscaler/node-template/taint/workload: batch:NoSchedule
      team: platform
    tag:
      key: ${each.key}
      propagate_at_launch: false
      value: ${each.value}
managed-node-groups/batch/template:
  aws_launch_template.batch_template_ED78A163:
    block_device_mappings:
      - device_name: /dev/xvda
        ebs:
          delete_on_termination: "true"
          encrypted: "true"
          iops: 0
          volume_size: 100
          volume_type: gp3
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - name_prefix
      postcondition:
        - condition: ${try(coalesce(self.block_device_mappings[0].ebs[0].throughput, 0), 0) <= 125}
          error_message: The disk /dev/xvda would keep its earlier throughput, which the AWS provider cannot remove. Set its ThroughputMiBps to 125, the default, or to the value that you set on the template.
    metadata_options:
      http_endpoint: enabled
      http_put_response_hop_limit: 1
      http_tokens: required
    name_prefix: managed-node-groups-batch-node-
    tag_specifications:
      - resource_type: instance
        tags:
          Name: managed-node-groups-batch
          team: platform
      - resource_type: volume
        tags:
          Name: managed-node-groups-batch
          team: platform
      - resource_type: network-interface
        tags:
          Name: managed-node-groups-batch
          team: platform
    tags:
      team: platform
    update_default_version: true
    user_data: |
      MIME-Version: 1.0␍
      Content-Type: multipart/mixed; boundary="EKSNODE"␍
      ␍
      --EKSNODE␍
      Content-Type: application/node.eks.aws␍
      ␍
      apiVersion: node.eks.aws/v1alpha1
      kind: NodeConfig
      spec:
        kubelet:
          config:
            shutdownGracePeriod: 30s
      ␍
      --EKSNODE␍
      Content-Type: text/x-shellscript␍
      ␍
      #!/bin/bash
      echo "$${HOSTNAME} is starting" | systemd-cat
      ␍
      --EKSNODE--␍
    vpc_security_group_ids:
      - ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
managed-node-groups/cluster/_eks/access-111122223333-role-platform-120ff55b/AmazonEKSClusterAdminPolicy:
  aws_eks_access_policy_association.cluster__eks_access-111122223333-role-platform-120ff55b_AmazonEKSClusterAdminPolicy_4DCD0F43:
    access_scope:
      type: cluster
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    lifecycle:
      ignore_changes:
        - policy_arn
      replace_triggered_by:
        - aws_eks_access_entry.cluster__eks_access-111122223333-role-platform-120ff55b_entry_73AD1781.access_entry_arn
    policy_arn: arn:aws:eks::aws:cluster-access-policy/AmazonEKSClusterAdminPolicy
    principal_arn: ${aws_eks_access_entry.cluster__eks_access-111122223333-role-platform-120ff55b_entry_73AD1781.principal_arn}
managed-node-groups/cluster/_eks/access-111122223333-role-platform-120ff55b/entry:
  aws_eks_access_entry.cluster__eks_access-111122223333-role-platform-120ff55b_entry_73AD1781:
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    depends_on:
      - terraform_data.cluster__eks_access-history_5E28DFE5
    kubernetes_groups: []
    principal_arn: arn:aws:iam::111122223333:role/platform
    tags:
      team: platform
    type: STANDARD
    user_name: '${terraform_data.cluster__eks_access-history_5E28DFE5.input.access-111122223333-role-platform-120ff55b == "own username" ? replace("arn:aws:iam::111122223333:role/platform", "/^arn:([^:]+):iam::([0-9]+):role/(?:.*/)?([^/]+)$/", "arn:$1:sts::$2:assumed-role/$3/{{SessionName}}") : null}'
managed-node-groups/cluster/_eks/access-forms:
  terraform_data.cluster__eks_access-forms_C1B1D75B:
    input:
      addresses: ${jsonencode(local.cluster__eks_access-forms-hashes_59D00403)}
    lifecycle:
      ignore_changes:
        - input.addresses
      postcondition:
        - condition: ${self.input.addresses == jsonencode(local.cluster__eks_access-forms-hashes_59D00403)}
          error_message: The program writes the access of a principal in another form or under another key than before, such as a token for a literal. Terraform would take it for a new one, and then remove it as the old one. Put it back, or tell Terraform that they are the same:%{for old, value in jsondecode(self.input.addresses)}%{for new, same in local.cluster__eks_access-forms-hashes_59D00403}%{if value == same && old != new} `terraform state mv '${old}' '${new}'`%{endif}%{endfor}%{endfor} `terraform state rm terraform_data.cluster__eks_access-forms_C1B1D75B`.
        - condition: ${length(distinct(values(local.cluster__eks_access-forms-hashes_59D00403))) == length(local.cluster__eks_access-forms-hashes_59D00403)}
          error_message: The program has the access of a principal twice, in two forms such as a literal and a token, and AWS has only one for both. Keep one form. If both are deployed, first run `terraform state rm` on the one that goes.
    triggers_replace:
      - ${jsonencode(sort(values(local.cluster__eks_access-forms-hashes_59D00403)))}
managed-node-groups/cluster/_eks/access-history:
  terraform_data.cluster__eks_access-history_5E28DFE5:
    input:
      access-111122223333-role-platform-120ff55b: default username
      access-111122223333-role-platform-120ff55b-policies: AmazonEKSClusterAdminPolicy
    lifecycle:
      ignore_changes:
        - input.access-111122223333-role-platform-120ff55b
managed-node-groups/cluster/_eks/access-scopes:
  terraform_data.cluster__eks_access-scopes_51E0F298:
    input:
      policy-bbdf7aae: ${plantimestamp()}
      policy-bbdf7aae-e3b0c442: ${plantimestamp()}
    lifecycle:
      ignore_changes:
        - input.policy-bbdf7aae
        - input.policy-bbdf7aae-e3b0c442
      postcondition:
        - condition: ${!(terraform_data.cluster__eks_cluster-updated_303ED970.input.at == plantimestamp()) || alltrue([!(self.input.policy-bbdf7aae-e3b0c442 == plantimestamp()) || (self.input.policy-bbdf7aae == plantimestamp())])}
          error_message: This deploy updates the cluster and also changes the namespaces of an access policy. Terraform would revoke that policy until the update ends, and for good if it fails. Deploy the two changes one after the other, in either order.
managed-node-groups/cluster/_eks/addon-coredns/addon:
  aws_eks_addon.cluster__eks_addon-coredns_addon_478DDA5C:
    addon_name: coredns
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-coredns-1-35-b6432b05_374383CA.version}
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    configuration_values: {}
    depends_on:
      - aws_eks_node_group.general_group_AE434953
      - aws_eks_node_group.system_group_2407C740
    preserve: true
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
    tags:
      team: platform
managed-node-groups/cluster/_eks/addon-kube-proxy/addon:
  aws_eks_addon.cluster__eks_addon-kube-proxy_addon_B1CEF6D7:
    addon_name: kube-proxy
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-kube-proxy-1-35-06e14084_7A00E75A.version}
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    configuration_values: {}
    preserve: true
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
    tags:
      team: platform
managed-node-groups/cluster/_eks/addon-vpc-cni/addon:
  aws_eks_addon.cluster__eks_addon-vpc-cni_addon_0E5E8826:
    addon_name: vpc-cni
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-vpc-cni-1-35-ad80a341_17158B25.version}
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    configuration_values: {}
    depends_on:
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
    preserve: true
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
    tags:
      team: platform
managed-node-groups/cluster/_eks/cluster-updated:
  terraform_data.cluster__eks_cluster-updated_303ED970:
    input:
      at: ${plantimestamp()}
    lifecycle:
      ignore_changes:
        - input.at
      replace_triggered_by:
        - aws_eks_cluster.cluster_A4C38409
managed-node-groups/cluster/_eks/cni-role:
  terraform_data.cluster__eks_cni-role_C27C64E5:
    input:
      node-roles: "69002713"
      node-roles-now: "69002713"
      on-nodes: ${plantimestamp()}
    lifecycle:
      ignore_changes:
        - input.node-roles
        - input.on-nodes
      postcondition:
        - condition: '${!(self.input.on-nodes == plantimestamp()) || alltrue([for id in split(" ", self.input.node-roles) : id == "" || contains(split(" ", self.input.node-roles-now), id)])}'
          error_message: vpc-cni would lose its own role while a role of nodes is replaced or removed. The old nodes would have no permissions for it until they go. Deploy the two changes one after the other, in either order.
managed-node-groups/cluster/_eks/last-step:
  terraform_data.cluster__eks_last-step_09DB3F00:
    depends_on:
      - terraform_data.cluster_ready_C72153B4
    input: 7f9e10e8
managed-node-groups/cluster/_eks/managed-nodes/aws-policies:
  aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C:
    for_each:
      AmazonEC2ContainerRegistryPullOnly: arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly
      AmazonEKS_CNI_Policy: arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy
      AmazonEKSWorkerNodePolicy: arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - policy_arn
    policy_arn: ${each.value}
    role: ${aws_iam_role.cluster__eks_managed-nodes_role_E7296620.name}
managed-node-groups/cluster/_eks/managed-nodes/role:
  aws_iam_role.cluster__eks_managed-nodes_role_E7296620:
    assume_role_policy:
      Statement:
        - Action: sts:AssumeRole
          Effect: Allow
          Principal:
            Service: ec2.amazonaws.com
          Sid: Default
      Version: "2012-10-17"
    description: EKS nodes
    force_detach_policies: true
    lifecycle:
      create_before_destroy: true
    name_prefix: managed-node-groups-managed-
    tags:
      team: platform
managed-node-groups/cluster/_eks/node-hold:
  terraform_data.cluster__eks_node-hold_566B6C68:
    depends_on:
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
    for_each:
      aws_iam_role.cluster__eks_managed-nodes_role_E7296620: ""
    lifecycle:
      create_before_destroy: true
managed-node-groups/cluster/access-ready:
  terraform_data.cluster_access-ready_3079B64B:
    depends_on:
      - aws_eks_access_entry.cluster__eks_access-111122223333-role-platform-120ff55b_entry_73AD1781
      - aws_eks_access_policy_association.cluster__eks_access-111122223333-role-platform-120ff55b_AmazonEKSClusterAdminPolicy_4DCD0F43
    input: ${aws_eks_cluster.cluster_A4C38409.id}
managed-node-groups/cluster/cluster:
  aws_eks_cluster.cluster_A4C38409:
    access_config:
      authentication_mode: API
      bootstrap_cluster_creator_admin_permissions: false
    bootstrap_self_managed_addons: false
    compute_config:
      enabled: false
    control_plane_scaling_config:
      tier: standard
    deletion_protection: true
    depends_on:
      - aws_cloudwatch_log_group.cluster_logs_1669D170
      - aws_iam_role_policy.cluster_role_required_3280A3A4
      - aws_iam_role_policy_attachment.cluster_role_aws-policies_3E3D9B07
      - aws_vpc_security_group_egress_rule.cluster_node-security_out-all-0-0-0-0-0-84f4c837_412817A4
      - aws_vpc_security_group_ingress_rule.cluster_control-plane-security_in-tcp-443-nodes_573943B7
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-all-self_E6C5523F
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-10250-control-plane_FF42954A
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-10251-control-plane_81D82B96
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-443-control-plane_6FF05481
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-4443-control-plane_450ADD19
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-6443-control-plane_156D0EC5
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-8443-control-plane_6357C89D
      - aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-9443-control-plane_36DCACDF
    enabled_cluster_log_types:
      - api
      - audit
      - authenticator
    encryption_config:
      provider:
        key_arn: ${aws_kms_key.cluster_key_D00E14E1.arn}
      resources:
        - secrets
    kubernetes_network_config:
      elastic_load_balancing:
        enabled: false
      ip_family: ipv4
    lifecycle:
      ignore_changes:
        - access_config[0].authentication_mode
        - access_config[0].bootstrap_cluster_creator_admin_permissions
        - bootstrap_self_managed_addons
      prevent_destroy: true
    name: managed-node-groups
    role_arn: ${aws_iam_role.cluster_role_219ADFAC.arn}
    storage_config:
      block_storage:
        enabled: false
    tags:
      team: platform
    upgrade_policy:
      support_type: EXTENDED
    version: "1.35"
    vpc_config:
      endpoint_private_access: true
      endpoint_public_access: false
      security_group_ids:
        - ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
      subnet_ids:
        - ${aws_route_table_association.network_private-0-association_9499BF76.subnet_id}
        - ${aws_route_table_association.network_private-1-association_CA03EA97.subnet_id}
        - ${aws_route_table_association.network_private-2-association_2F16635C.subnet_id}
    zonal_shift_config:
      enabled: false
managed-node-groups/cluster/control-plane-security/group:
  aws_security_group.cluster_control-plane-security_group_292B2E08:
    description: EKS control plane
    lifecycle:
      create_before_destroy: true
    name_prefix: eks-managed-node-groups-cluster-
    tags:
      Name: managed-node-groups-cluster
      team: platform
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
managed-node-groups/cluster/control-plane-security/in-tcp-443-nodes:
  aws_vpc_security_group_ingress_rule.cluster_control-plane-security_in-tcp-443-nodes_573943B7:
    description: Nodes to the Kubernetes API
    from_port: 443
    ip_protocol: tcp
    lifecycle:
      ignore_changes:
        - referenced_security_group_id
      postcondition:
        - condition: ${self.referenced_security_group_id == aws_security_group.cluster_node-security_group_E7ED2FBC.id}
          error_message: This rule is still for the security group that an earlier deploy began to replace. Apply once with -replace on the rule, which keeps it until the new one is in use.
      replace_triggered_by:
        - aws_security_group.cluster_node-security_group_E7ED2FBC.id
    referenced_security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    security_group_id: ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
    tags:
      team: platform
    to_port: 443
managed-node-groups/cluster/fixed-settings:
  terraform_data.cluster_fixed-settings_B0537391:
    input:
      control-plane--: ${plantimestamp()}
      existing-groups: ' '
      existing-groups-now: ' '
      groups: own
      groups-now: own
      mode-CONFIG_MAP: ""
      mode-unset: ${aws_eks_cluster.cluster_A4C38409.access_config[0].authentication_mode}
      network-policy: unset
      nodes--: ${plantimestamp()}
      range: 10.0.0.0/16
      range-now: 10.0.0.0/16
      service-range: unset
      since: ${plantimestamp()}
      thumbprints: unset
      vpc: ${aws_vpc.network_vpc_4E8F0223.id}
      vpc-now: ${aws_vpc.network_vpc_4E8F0223.id}
      zones: ${join(",", sort(distinct(local.cluster_control-plane-zones_13912847)))}
      zones-now: ${join(",", sort(distinct(local.cluster_control-plane-zones_13912847)))}
    lifecycle:
      ignore_changes:
        - input.control-plane--
        - input.existing-groups
        - input.groups
        - input.mode-CONFIG_MAP
        - input.network-policy
        - input.nodes--
        - input.range
        - input.service-range
        - input.since
        - input.thumbprints
        - input.vpc
        - input.zones
      postcondition:
        - condition: ${self.input.vpc == self.input.vpc-now}
          error_message: EKS cannot move a cluster to another VPC, and a VPC with another CIDR is another VPC. Undo the edit. For more addresses, add SecondaryCIDRs to the VPC. To move, create a second VPC and a second cluster beside these.
        - condition: ${self.input.range == self.input.range-now}
          error_message: EKS cannot move a cluster to another VPC, and a VPC with another CIDR is another VPC. Undo the edit. For more addresses, add SecondaryCIDRs to the VPC. To move, create a second VPC and a second cluster beside these.
        - condition: ${self.input.zones == self.input.zones-now}
          error_message: EKS keeps a control plane in the zones that it was created in, and this plan changes them. Set ControlPlaneSubnetIDs to subnets in exactly those zones; SubnetIDs can then have any others. If EKS has moved the control plane, run `terraform state rm terraform_data.cluster_fixed-settings_B0537391`.
        - condition: ${self.input.groups == self.input.groups-now}
          error_message: This plan changes PrimarySecurityGroupOnly. Until they are replaced, the running nodes would be cut off from the API or from the new nodes. Undo the edit, or accept that outage with `terraform state rm terraform_data.cluster_fixed-settings_B0537391`.
        - condition: ${self.input.existing-groups == self.input.existing-groups-now}
          error_message: This plan changes the ExistingID of ControlPlaneSecurityGroup or of NodeSecurityGroup. Until they are replaced, the running nodes would be cut off from the API or from the new nodes. Undo the edit, or accept that outage with `terraform state rm terraform_data.cluster_fixed-settings_B0537391`. If you have removed an ExistingID, the apply then stops once, and names the rules to replace.
        - condition: ${!(((self.input.nodes-- == plantimestamp()) && !(self.input.since == plantimestamp())) && ((self.input.control-plane-- == plantimestamp()) && !(self.input.since == plantimestamp())))}
          error_message: Another Name or Description replaces a security group, and this plan replaces both the nodes' and the control plane's. The running nodes would not admit the control plane. Deploy the two changes one after the other.
        - condition: ${self.input.mode-CONFIG_MAP != "CONFIG_MAP" || self.input.mode-unset != "CONFIG_MAP"}
          error_message: Without AuthenticationMode the cluster would stay on aws-auth alone, and refuse the library's access entries. Keep eks.ConfigMapOnly, or set eks.AccessEntriesAndConfigMap.
        - condition: ${!(self.input.service-range == "set")}
          error_message: The cluster would keep its earlier ServiceCIDR, which the AWS provider cannot remove. Set it to the value that you want. Or, to leave it as it is in AWS, run `terraform state rm terraform_data.cluster_fixed-settings_B0537391`.
        - condition: ${!(self.input.thumbprints == "set")}
          error_message: The cluster would keep its earlier IRSA.Thumbprints, which the AWS provider cannot remove. Set it to the value that you want. Or, to leave it as it is in AWS, run `terraform state rm terraform_data.cluster_fixed-settings_B0537391`.
        - condition: ${!(self.input.network-policy == "set")}
          error_message: Without PodNetwork.NetworkPolicy, the nodes would go on enforcing the policies that they have, and never hear of a change. First delete every NetworkPolicy in the cluster, and then run `terraform state rm terraform_data.cluster_fixed-settings_B0537391`.
    triggers_replace:
      - ${aws_eks_cluster.cluster_A4C38409.arn}
managed-node-groups/cluster/key:
  aws_kms_key.cluster_key_D00E14E1:
    description: Secrets of the EKS cluster managed-node-groups
    enable_key_rotation: true
    lifecycle:
      prevent_destroy: true
    policy:
      Statement:
        - Action: kms:*
          Effect: Allow
          Principal:
            AWS: ${jsonencode("${""}arn:aws:iam::${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:root")}
          Resource: '*'
          Sid: Account
        - Action:
            - kms:Decrypt
            - kms:DescribeKey
            - kms:Encrypt
            - kms:ListGrants
          Effect: Allow
          Principal:
            AWS: ${jsonencode("${""}${aws_iam_role.cluster_role_219ADFAC.arn}")}
          Resource: '*'
          Sid: Cluster
      Version: "2012-10-17"
    rotation_period_in_days: 365
    tags:
      team: platform
managed-node-groups/cluster/key-alias:
  aws_kms_alias.cluster_key-alias_8C4CED73:
    name: alias/eks/managed-node-groups
    target_key_id: ${aws_kms_key.cluster_key_D00E14E1.key_id}
managed-node-groups/cluster/key-guard:
  terraform_data.cluster_key-guard_C7B3EBB9:
    input: created
    lifecycle:
      ignore_changes:
        - input
      postcondition:
        - condition: ${self.input == "created"}
          error_message: EKS cannot change a cluster's encryption key. Put Encryption back as it was, or create a new cluster.
    triggers_replace: ${aws_eks_cluster.cluster_A4C38409.arn}
managed-node-groups/cluster/logs:
  aws_cloudwatch_log_group.cluster_logs_1669D170:
    name: /aws/eks/managed-node-groups/cluster
    retention_in_days: 90
    tags:
      team: platform
managed-node-groups/cluster/logs-guard:
  terraform_data.cluster_logs-guard_3EFD1752:
    depends_on:
      - aws_cloudwatch_log_group.cluster_logs_1669D170
    input:
      class: STANDARD
      class-now: STANDARD
      owner: library
      owner-now: library
    lifecycle:
      ignore_changes:
        - input.class
        - input.owner
      postcondition:
        - condition: ${self.input.owner == self.input.owner-now}
          error_message: The cluster's log group already exists. Import it with cluster.LogGroup.ImportFrom, and run `terraform state rm terraform_data.cluster_logs-guard_3EFD1752`.
        - condition: ${self.input.class == self.input.class-now}
          error_message: 'CloudWatch cannot change the class of a log group. Put Logs.Class back. Or give up the logs: deploy an empty Logs.Types, delete the group in AWS, and run `terraform state rm terraform_data.cluster_logs-guard_3EFD1752`.'
    triggers_replace:
      - managed-node-groups
managed-node-groups/cluster/node-security/group:
  aws_security_group.cluster_node-security_group_E7ED2FBC:
    description: EKS nodes
    lifecycle:
      create_before_destroy: true
    name_prefix: eks-managed-node-groups-node-
    tags:
      Name: managed-node-groups-node
      kubernetes.io/cluster/managed-node-groups: owned
      team: platform
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
managed-node-groups/cluster/node-security/in-all-self:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-all-self_E6C5523F:
    description: Between nodes and their pods
    ip_protocol: "-1"
    referenced_security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    tags:
      team: platform
managed-node-groups/cluster/node-security/in-tcp-443-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-443-control-plane_6FF05481:
    description: Extension API servers
    from_port: 443
    ip_protocol: tcp
    lifecycle:
      ignore_changes:
        - referenced_security_group_id
      postcondition:
        - condition: ${self.referenced_security_group_id == aws_security_group.cluster_control-plane-security_group_292B2E08.id}
          error_message: This rule is still for the security group that an earlier deploy began to replace. Apply once with -replace on the rule, which keeps it until the new one is in use.
      replace_triggered_by:
        - aws_security_group.cluster_control-plane-security_group_292B2E08.id
    referenced_security_group_id: ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    tags:
      team: platform
    to_port: 443
managed-node-groups/cluster/node-security/in-tcp-4443-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-4443-control-plane_450ADD19:
    description: 'Webhooks: older metrics-server'
    from_port: 4443
    ip_protocol: tcp
    lifecycle:
      ignore_changes:
        - referenced_security_group_id
      postcondition:
        - condition: ${self.referenced_security_group_id == aws_security_group.cluster_control-plane-security_group_292B2E08.id}
          error_message: This rule is still for the security group that an earlier deploy began to replace. Apply once with -replace on the rule, which keeps it until the new one is in use.
      replace_triggered_by:
        - aws_security_group.cluster_control-plane-security_group_292B2E08.id
    referenced_security_group_id: ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    tags:
      team: platform
    to_port: 4443
managed-node-groups/cluster/node-security/in-tcp-6443-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-6443-control-plane_156D0EC5:
    description: 'Webhooks: prometheus-adapter, KEDA'
    from_port: 6443
    ip_protocol: tcp
    lifecycle:
      ignore_changes:
        - referenced_security_group_id
      postcondition:
        - condition: ${self.referenced_security_group_id == aws_security_group.cluster_control-plane-security_group_292B2E08.id}
          error_message: This rule is still for the security group that an earlier deploy began to replace. Apply once with -replace on the rule, which keeps it until the new one is in use.
      replace_triggered_by:
        - aws_security_group.cluster_control-plane-security_group_292B2E08.id
    referenced_security_group_id: ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    tags:
      team: platform
    to_port: 6443
managed-node-groups/cluster/node-security/in-tcp-8443-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-8443-control-plane_6357C89D:
    description: 'Webhooks: ingress-nginx, Karpenter'
    from_port: 8443
    ip_protocol: tcp
    lifecycle:
      ignore_changes:
        - referenced_security_group_id
      postcondition:
        - condition: ${self.referenced_security_group_id == aws_security_group.cluster_control-plane-security_group_292B2E08.id}
          error_message: This rule is still for the security group that an earlier deploy began to replace. Apply once with -replace on the rule, which keeps it until the new one is in use.
      replace_triggered_by:
        - aws_security_group.cluster_control-plane-security_group_292B2E08.id
    referenced_security_group_id: ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    tags:
      team: platform
    to_port: 8443
managed-node-groups/cluster/node-security/in-tcp-9443-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-9443-control-plane_36DCACDF:
    description: 'Webhooks: AWS Load Balancer Controller'
    from_port: 9443
    ip_protocol: tcp
    lifecycle:
      ignore_changes:
        - referenced_security_group_id
      postcondition:
        - condition: ${self.referenced_security_group_id == aws_security_group.cluster_control-plane-security_group_292B2E08.id}
          error_message: This rule is still for the security group that an earlier deploy began to replace. Apply once with -replace on the rule, which keeps it until the new one is in use.
      replace_triggered_by:
        - aws_security_group.cluster_control-plane-security_group_292B2E08.id
    referenced_security_group_id: ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    tags:
      team: platform
    to_port: 9443
managed-node-groups/cluster/node-security/in-tcp-10250-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-10250-control-plane_FF42954A:
    description: Kubelet
    from_port: 10250
    ip_protocol: tcp
    lifecycle:
      ignore_changes:
        - referenced_security_group_id
      postcondition:
        - condition: ${self.referenced_security_group_id == aws_security_group.cluster_control-plane-security_group_292B2E08.id}
          error_message: This rule is still for the security group that an earlier deploy began to replace. Apply once with -replace on the rule, which keeps it until the new one is in use.
      replace_triggered_by:
        - aws_security_group.cluster_control-plane-security_group_292B2E08.id
    referenced_security_group_id: ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    tags:
      team: platform
    to_port: 10250
managed-node-groups/cluster/node-security/in-tcp-10251-control-plane:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-tcp-10251-control-plane_81D82B96:
    description: 'Webhooks: metrics-server'
    from_port: 10251
    ip_protocol: tcp
    lifecycle:
      ignore_changes:
        - referenced_security_group_id
      postcondition:
        - condition: ${self.referenced_security_group_id == aws_security_group.cluster_control-plane-security_group_292B2E08.id}
          error_message: This rule is still for the security group that an earlier deploy began to replace. Apply once with -replace on the rule, which keeps it until the new one is in use.
      replace_triggered_by:
        - aws_security_group.cluster_control-plane-security_group_292B2E08.id
    referenced_security_group_id: ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    tags:
      team: platform
    to_port: 10251
managed-node-groups/cluster/node-security/out-all-0-0-0-0-0-84f4c837:
  aws_vpc_security_group_egress_rule.cluster_node-security_out-all-0-0-0-0-0-84f4c837_412817A4:
    cidr_ipv4: 0.0.0.0/0
    description: All outbound traffic
    ip_protocol: "-1"
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    tags:
      team: platform
managed-node-groups/cluster/oidc:
  aws_iam_openid_connect_provider.cluster_oidc_E9345939:
    client_id_list:
      - sts.amazonaws.com
    tags:
      team: platform
    url: ${aws_eks_cluster.cluster_A4C38409.identity[0].oidc[0].issuer}
managed-node-groups/cluster/primary-security-tags:
  aws_ec2_tag.cluster_primary-security-tags_A585D6B8:
    for_each:
      team: platform
    key: ${each.key}
    resource_id: ${aws_eks_cluster.cluster_A4C38409.vpc_config[0].cluster_security_group_id}
    value: ${each.value}
managed-node-groups/cluster/ready:
  terraform_data.cluster_ready_C72153B4:
    depends_on:
      - aws_eks_access_entry.cluster__eks_access-111122223333-role-platform-120ff55b_entry_73AD1781
      - aws_eks_access_policy_association.cluster__eks_access-111122223333-role-platform-120ff55b_AmazonEKSClusterAdminPolicy_4DCD0F43
      - aws_eks_addon.cluster__eks_addon-coredns_addon_478DDA5C
      - aws_eks_addon.cluster__eks_addon-kube-proxy_addon_B1CEF6D7
      - aws_eks_addon.cluster__eks_addon-vpc-cni_addon_0E5E8826
      - aws_eks_node_group.batch_group_D6379AEE
      - aws_eks_node_group.general_group_AE434953
      - aws_eks_node_group.system_group_2407C740
      - aws_iam_role.cluster__eks_managed-nodes_role_E7296620
      - aws_iam_role.cluster_role_219ADFAC
      - aws_iam_role_policy.cluster_role_required_3280A3A4
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
      - aws_iam_role_policy_attachment.cluster_role_aws-policies_3E3D9B07
      - terraform_data.cluster__eks_node-hold_566B6C68
      - terraform_data.cluster_access-ready_3079B64B
managed-node-groups/cluster/role/aws-policies:
  aws_iam_role_policy_attachment.cluster_role_aws-policies_3E3D9B07:
    for_each:
      AmazonEKSClusterPolicy: arn:aws:iam::aws:policy/AmazonEKSClusterPolicy
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - policy_arn
    policy_arn: ${each.value}
    role: ${aws_iam_role.cluster_role_219ADFAC.name}
managed-node-groups/cluster/role/required:
  aws_iam_role_policy.cluster_role_required_3280A3A4:
    lifecycle:
      create_before_destroy: true
    name: required
    policy:
      Statement:
        - Action:
            - kms:Decrypt
            - kms:DescribeKey
            - kms:Encrypt
            - kms:ListGrants
          Effect: Allow
          Resource: ${jsonencode("${""}${aws_kms_key.cluster_key_D00E14E1.arn}")}
          Sid: SecretsKey
      Version: "2012-10-17"
    role: ${aws_iam_role.cluster_role_219ADFAC.name}
managed-node-groups/cluster/role/role:
  aws_iam_role.cluster_role_219ADFAC:
    assume_role_policy:
      Statement:
        - Action:
            - sts:AssumeRole
            - sts:TagSession
          Effect: Allow
          Principal:
            Service: eks.amazonaws.com
          Sid: Default
      Version: "2012-10-17"
    description: EKS control plane
    force_detach_policies: true
    lifecycle:
      create_before_destroy: true
    name_prefix: managed-node-groups-cluster-
    tags:
      team: platform
managed-node-groups/cluster/version-guard:
  terraform_data.cluster_version-guard_7C0C71B2:
    input:
      even: "1.34"
      odd: ${aws_eks_cluster.cluster_A4C38409.version}
    lifecycle:
      ignore_changes:
        - input.even
      postcondition:
        - condition: ${self.input.even == "1.34"}
          error_message: EKS upgrades a cluster by one minor version at a time, so KubernetesVersion can become 1.35 only from 1.34. Deploy each version in turn. If the cluster is already there, or EKS can still roll it back to 1.35, run `terraform state rm terraform_data.cluster_version-guard_7C0C71B2`.
    triggers_replace:
      - ${aws_eks_cluster.cluster_A4C38409.arn}
managed-node-groups/general/group:
  aws_eks_node_group.general_group_AE434953:
    ami_type: AL2023_x86_64_STANDARD
    capacity_type: ON_DEMAND
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    depends_on:
      - aws_eks_addon.cluster__eks_addon-kube-proxy_addon_B1CEF6D7
      - aws_eks_addon.cluster__eks_addon-vpc-cni_addon_0E5E8826
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
      - terraform_data.cluster__eks_node-hold_566B6C68
    instance_types:
      - m7i.xlarge
    launch_template:
      id: ${aws_launch_template.general_template_62F9A701.id}
      version: ${aws_launch_template.general_template_62F9A701.latest_version}
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - node_group_name_prefix
        - scaling_config[0].desired_size
      postcondition:
        - condition: ${self.scaling_config[0].min_size <= self.scaling_config[0].desired_size && self.scaling_config[0].desired_size <= self.scaling_config[0].max_size}
          error_message: The group's live size is ${self.scaling_config[0].desired_size}, and EKS refuses a Size.Min above it or a Size.Max below it. Scale the group first, or set Size.Enforced for one deploy, which takes it to Size.Desired.
    node_group_name_prefix: general-
    node_repair_config:
      enabled: true
      max_unhealthy_node_threshold_percentage: 30
    node_role_arn: ${aws_iam_role.cluster__eks_managed-nodes_role_E7296620.arn}
    scaling_config:
      desired_size: ${min(10, max(2, length(data.aws_instances._eks-lookups_nodes-managed-node-groups-managed-node-groups-general_29A93215.ids)))}
      max_size: 10
      min_size: 2
    subnet_ids:
      - ${aws_route_table_association.network_private-0-association_9499BF76.subnet_id}
      - ${aws_route_table_association.network_private-1-association_CA03EA97.subnet_id}
      - ${aws_route_table_association.network_private-2-association_2F16635C.subnet_id}
    tags:
      team: platform
    update_config:
      max_unavailable: 1
      update_strategy: DEFAULT
    version: ${aws_eks_cluster.cluster_A4C38409.version}
managed-node-groups/general/template:
  aws_launch_template.general_template_62F9A701:
    block_device_mappings:
      - device_name: /dev/xvda
        ebs:
          delete_on_termination: "true"
          encrypted: "true"
          iops: 0
          volume_size: 100
          volume_type: gp3
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - name_prefix
      postcondition:
        - condition: ${try(coalesce(self.block_device_mappings[0].ebs[0].throughput, 0), 0) <= 125}
          error_message: The disk /dev/xvda would keep its earlier throughput, which the AWS provider cannot remove. Set its ThroughputMiBps to 125, the default, or to the value that you set on the template.
    metadata_options:
      http_endpoint: enabled
      http_put_response_hop_limit: 1
      http_tokens: required
    name_prefix: managed-node-groups-general-node-
    tag_specifications:
      - resource_type: instance
        tags:
          Name: managed-node-groups-general
          team: platform
      - resource_type: volume
        tags:
          Name: managed-node-groups-general
          team: platform
      - resource_type: network-interface
        tags:
          Name: managed-node-groups-general
          team: platform
    tags:
      team: platform
    update_default_version: true
    user_data: |
      MIME-Version: 1.0␍
      Content-Type: multipart/mixed; boundary="EKSNODE"␍
      ␍
      --EKSNODE␍
      Content-Type: application/node.eks.aws␍
      ␍
      apiVersion: node.eks.aws/v1alpha1
      kind: NodeConfig
      spec:
        kubelet:
          config:
            shutdownGracePeriod: 30s
      ␍
      --EKSNODE␍
      Content-Type: text/x-shellscript␍
      ␍
      #!/bin/bash
      echo "$${HOSTNAME} is starting" | systemd-cat
      ␍
      --EKSNODE--␍
    vpc_security_group_ids:
      - ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
managed-node-groups/network/default-security:
  aws_default_security_group.network_default-security_AF850A44:
    tags:
      Name: network-default
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
managed-node-groups/network/endpoint-s3:
  aws_vpc_endpoint.network_endpoint-s3_A6501215:
    route_table_ids:
      - ${aws_route_table.network_private-0-routes_C03CB896.id}
      - ${aws_route_table.network_private-1-routes_4F11009D.id}
      - ${aws_route_table.network_private-2-routes_949E5A88.id}
    service_name: com.amazonaws.us-east-1.s3
    tags:
      Name: network-s3
    vpc_endpoint_type: Gateway
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
managed-node-groups/network/internet:
  aws_internet_gateway.network_internet_0A851712:
    tags:
      Name: network
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
managed-node-groups/network/nat-0:
  aws_nat_gateway.network_nat-0_D2F55FEE:
    allocation_id: ${aws_eip.network_nat-0-address_AFC5980F.id}
    subnet_id: ${aws_route_table_association.network_public-0-association_9871BB83.subnet_id}
    tags:
      Name: network-nat-0
managed-node-groups/network/nat-0-address:
  aws_eip.network_nat-0-address_AFC5980F:
    domain: vpc
    lifecycle:
      create_before_destroy: true
    tags:
      Name: network-nat-0
managed-node-groups/network/nat-guard:
  terraform_data.network_nat-guard_4907ABC3:
    depends_on:
      - aws_nat_gateway.network_nat-0_D2F55FEE
    input:
      addresses: unset
    lifecycle:
      ignore_changes:
        - input.addresses
      postcondition:
        - condition: ${!(self.input.addresses == "set")}
          error_message: Without NATAllocationIDs each NAT gateway may be deleted before its successor is created, and the private subnets would have no way out for some minutes. Keep the addresses, or pick a quiet time and run `terraform state rm terraform_data.network_nat-guard_4907ABC3`.
    triggers_replace:
      - ${aws_vpc.network_vpc_4E8F0223.id}
managed-node-groups/network/private-0:
  aws_subnet.network_private-0_A0649C48:
    availability_zone: ${element(slice(data.aws_availability_zones._eks-lookups_zones-3_FD56D678.names, 0, 3), 0)}
    cidr_block: 10.0.0.0/19
    lifecycle:
      ignore_changes:
        - availability_zone
    tags:
      Name: network-private-0
      kubernetes.io/role/internal-elb: "1"
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
managed-node-groups/network/private-0-association:
  aws_route_table_association.network_private-0-association_9499BF76:
    depends_on:
      - aws_route.network_private-0-ipv4_CEB63FDB
      - aws_vpc_endpoint.network_endpoint-s3_A6501215
    route_table_id: ${aws_route_table.network_private-0-routes_C03CB896.id}
    subnet_id: ${aws_subnet.network_private-0_A0649C48.id}
managed-node-groups/network/private-0-ipv4:
  aws_route.network_private-0-ipv4_CEB63FDB:
    destination_cidr_block: 0.0.0.0/0
    nat_gateway_id: ${aws_nat_gateway.network_nat-0_D2F55FEE.id}
    route_table_id: ${aws_route_table.network_private-0-routes_C03CB896.id}
managed-node-groups/network/private-0-routes:
  aws_route_table.network_private-0-routes_C03CB896:
    tags:
      Name: network-private-0
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
managed-node-groups/network/private-1:
  aws_subnet.network_private-1_4188AF2B:
    availability_zone: ${element(slice(data.aws_availability_zones._eks-lookups_zones-3_FD56D678.names, 0, 3), 1)}
    cidr_block: 10.0.32.0/19
    lifecycle:
      ignore_changes:
        - availability_zone
    tags:
      Name: network-private-1
      kubernetes.io/role/internal-elb: "1"
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
managed-node-groups/network/private-1-association:
  aws_route_table_association.network_private-1-association_CA03EA97:
    depends_on:
      - aws_route.network_private-1-ipv4_871F805D
      - aws_vpc_endpoint.network_endpoint-s3_A6501215
    route_table_id: ${aws_route_table.network_private-1-routes_4F11009D.id}
    subnet_id: ${aws_subnet.network_private-1_4188AF2B.id}
managed-node-groups/network/private-1-ipv4:
  aws_route.network_private-1-ipv4_871F805D:
    destination_cidr_block: 0.0.0.0/0
    nat_gateway_id: ${aws_nat_gateway.network_nat-0_D2F55FEE.id}
    route_table_id: ${aws_route_table.network_private-1-routes_4F11009D.id}
managed-node-groups/network/private-1-routes:
  aws_route_table.network_private-1-routes_4F11009D:
    tags:
      Name: network-private-1
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
managed-node-groups/network/private-2:
  aws_subnet.network_private-2_96169D1F:
    availability_zone: ${element(slice(data.aws_availability_zones._eks-lookups_zones-3_FD56D678.names, 0, 3), 2)}
    cidr_block: 10.0.64.0/19
    lifecycle:
      ignore_changes:
        - availability_zone
    tags:
      Name: network-private-2
      kubernetes.io/role/internal-elb: "1"
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
managed-node-groups/network/private-2-association:
  aws_route_table_association.network_private-2-association_2F16635C:
    depends_on:
      - aws_route.network_private-2-ipv4_30A1E55B
      - aws_vpc_endpoint.network_endpoint-s3_A6501215
    route_table_id: ${aws_route_table.network_private-2-routes_949E5A88.id}
    subnet_id: ${aws_subnet.network_private-2_96169D1F.id}
managed-node-groups/network/private-2-ipv4:
  aws_route.network_private-2-ipv4_30A1E55B:
    destination_cidr_block: 0.0.0.0/0
    nat_gateway_id: ${aws_nat_gateway.network_nat-0_D2F55FEE.id}
    route_table_id: ${aws_route_table.network_private-2-routes_949E5A88.id}
managed-node-groups/network/private-2-routes:
  aws_route_table.network_private-2-routes_949E5A88:
    tags:
      Name: network-private-2
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
managed-node-groups/network/public-0:
  aws_subnet.network_public-0_A4E682E0:
    availability_zone: ${aws_subnet.network_private-0_A0649C48.availability_zone}
    cidr_block: 10.0.224.0/22
    lifecycle:
      ignore_changes:
        - availability_zone
    tags:
      Name: network-public-0
      kubernetes.io/role/elb: "1"
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
managed-node-groups/network/public-0-association:
  aws_route_table_association.network_public-0-association_9871BB83:
    depends_on:
      - aws_route.network_public-ipv4_9A963BD9
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
    subnet_id: ${aws_subnet.network_public-0_A4E682E0.id}
managed-node-groups/network/public-1:
  aws_subnet.network_public-1_8D79547B:
    availability_zone: ${aws_subnet.network_private-1_4188AF2B.availability_zone}
    cidr_block: 10.0.228.0/22
    lifecycle:
      ignore_changes:
        - availability_zone
    tags:
      Name: network-public-1
      kubernetes.io/role/elb: "1"
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
managed-node-groups/network/public-1-association:
  aws_route_table_association.network_public-1-association_7B215F9D:
    depends_on:
      - aws_route.network_public-ipv4_9A963BD9
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
    subnet_id: ${aws_subnet.network_public-1_8D79547B.id}
managed-node-groups/network/public-2:
  aws_subnet.network_public-2_7452BF82:
    availability_zone: ${aws_subnet.network_private-2_96169D1F.availability_zone}
    cidr_block: 10.0.232.0/22
    lifecycle:
      ignore_changes:
        - availability_zone
    tags:
      Name: network-public-2
      kubernetes.io/role/elb: "1"
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
managed-node-groups/network/public-2-association:
  aws_route_table_association.network_public-2-association_09EB8AF8:
    depends_on:
      - aws_route.network_public-ipv4_9A963BD9
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
    subnet_id: ${aws_subnet.network_public-2_7452BF82.id}
managed-node-groups/network/public-ipv4:
  aws_route.network_public-ipv4_9A963BD9:
    destination_cidr_block: 0.0.0.0/0
    gateway_id: ${aws_internet_gateway.network_internet_0A851712.id}
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
managed-node-groups/network/public-routes:
  aws_route_table.network_public-routes_309B7EF4:
    tags:
      Name: network-public
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
managed-node-groups/network/vpc:
  aws_vpc.network_vpc_4E8F0223:
    assign_generated_ipv6_cidr_block: false
    cidr_block: 10.0.0.0/16
    enable_dns_hostnames: true
    enable_dns_support: true
    tags:
      Name: network
managed-node-groups/system/group:
  aws_eks_node_group.system_group_2407C740:
    ami_type: BOTTLEROCKET_ARM_64
    capacity_type: ON_DEMAND
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    depends_on:
      - aws_eks_addon.cluster__eks_addon-kube-proxy_addon_B1CEF6D7
      - aws_eks_addon.cluster__eks_addon-vpc-cni_addon_0E5E8826
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
      - terraform_data.cluster__eks_node-hold_566B6C68
    instance_types:
      - m7g.large
    launch_template:
      id: ${aws_launch_template.system_template_8302B471.id}
      version: ${aws_launch_template.system_template_8302B471.latest_version}
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - node_group_name_prefix
    node_group_name_prefix: system-
    node_repair_config:
      enabled: false
    node_role_arn: ${aws_iam_role.cluster__eks_managed-nodes_role_E7296620.arn}
    release_version: ${data.aws_ssm_parameter._eks-lookups_release-BOTTLEROCKET_ARM_64-1-35-e8b2e577_7A8C46AB.insecure_value}
    scaling_config:
      desired_size: 2
      max_size: 2
      min_size: 2
    subnet_ids:
      - ${aws_route_table_association.network_private-0-association_9499BF76.subnet_id}
      - ${aws_route_table_association.network_private-1-association_CA03EA97.subnet_id}
      - ${aws_route_table_association.network_private-2-association_2F16635C.subnet_id}
    tags:
      team: platform
    taint:
      - effect: NO_SCHEDULE
        key: CriticalAddonsOnly
        value: "true"
    update_config:
      max_unavailable_percentage: 33
      update_strategy: DEFAULT
    version: ${aws_eks_cluster.cluster_A4C38409.version}
managed-node-groups/system/template:
  aws_launch_template.system_template_8302B471:
    block_device_mappings:
      - device_name: /dev/xvda
        ebs:
          delete_on_termination: "true"
          encrypted: "true"
          iops: 0
          volume_size: 0
          volume_type: gp3
      - device_name: /dev/xvdb
        ebs:
          delete_on_termination: "true"
          encrypted: "true"
          iops: 0
          volume_size: 20
          volume_type: gp3
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - name_prefix
      postcondition:
        - condition: ${try(coalesce(self.block_device_mappings[0].ebs[0].throughput, 0), 0) <= 125}
          error_message: The disk /dev/xvda would keep its earlier throughput, which the AWS provider cannot remove. Set its ThroughputMiBps to 125, the default, or to the value that you set on the template.
        - condition: ${try(coalesce(self.block_device_mappings[1].ebs[0].throughput, 0), 0) <= 125}
          error_message: The disk /dev/xvdb would keep its earlier throughput, which the AWS provider cannot remove. Set its ThroughputMiBps to 125, the default, or to the value that you set on the template.
    metadata_options:
      http_endpoint: enabled
      http_put_response_hop_limit: 1
      http_tokens: required
    name_prefix: managed-node-groups-system-node-
    tag_specifications:
      - resource_type: instance
        tags:
          Name: managed-node-groups-system
          team: platform
      - resource_type: volume
        tags:
          Name: managed-node-groups-system
          team: platform
      - resource_type: network-interface
        tags:
          Name: managed-node-groups-system
          team: platform
    tags:
      team: platform
    update_default_version: true
    user_data: |
      [settings.kernel]
      lockdown = "integrity"
    vpc_security_group_ids:
      - ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
