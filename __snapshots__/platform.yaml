# A snapshot of a CDKTF app, by construct path. UPDATE_SNAPS=true go test rewrites it.
platform:
  locals:
    cluster__eks_access-forms-hashes_59D00403: '${{for address, value in local.cluster__eks_access-forms-values_03905C36 : address => sha256(value)}}'
    cluster__eks_access-forms-values_03905C36:
      aws_eks_access_entry.cluster__eks_access--var-billing_role_arn-1eda02ec_entry_C4564428: ${var.billing_role_arn}
      aws_eks_access_entry.cluster__eks_access--var-shop_role_arn-71429aa5_entry_94779CC9: ${var.shop_role_arn}
      aws_eks_access_entry.cluster__eks_access-creator_entry_1C728DF1: ${aws_eks_access_entry.cluster__eks_access-creator_entry_1C728DF1.principal_arn}
      aws_eks_access_policy_association.cluster__eks_access--var-billing_role_arn-1eda02ec_AmazonEKSEditPolicy_F30BE0BF: ${var.billing_role_arn} AmazonEKSEditPolicy
      aws_eks_access_policy_association.cluster__eks_access--var-shop_role_arn-71429aa5_AmazonEKSEditPolicy_645CC020: ${var.shop_role_arn} AmazonEKSEditPolicy
      aws_eks_access_policy_association.cluster__eks_access-creator_AmazonEKSClusterAdminPolicy_F4A76AE1: ${aws_eks_access_entry.cluster__eks_access-creator_entry_1C728DF1.principal_arn} AmazonEKSClusterAdminPolicy
    cluster__eks_role-entries-hashes_895AB9F9: '${{for address, value in local.cluster__eks_role-entries-values_5440F032 : address => sha256(value)}}'
    cluster__eks_role-entries-values_5440F032:
      aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466: ${aws_iam_role.karpenter_node-role_B68B5979.arn}
    cluster_control-plane-zones_13912847:
      - ${aws_subnet.network_private-0_A0649C48.availability_zone}
      - ${aws_subnet.network_private-1_4188AF2B.availability_zone}
      - ${aws_subnet.network_private-2_96169D1F.availability_zone}
  provider:
    aws:
      - region: us-east-1
    helm:
      - alias: eks
        kubernetes:
          cluster_ca_certificate: ${base64decode(aws_eks_cluster.cluster_A4C38409.certificate_authority[0].data)}
          exec:
            api_version: client.authentication.k8s.io/v1beta1
            args:
              - eks
              - get-token
              - --output
              - json
              - --region
              - us-east-1
              - --cluster-name
              - ${aws_eks_cluster.cluster_A4C38409.id}
            command: aws
          host: ${aws_eks_cluster.cluster_A4C38409.endpoint}
  terraform:
    backend:
      local:
        path: terraform.platform.tfstate
    required_providers:
      aws:
        source: aws
        version: '>= 6.28, < 7.0'
      helm:
        source: hashicorp/helm
        version: '>= 3.1, < 4.0'
  variable:
    billing_role_arn:
      type: string
    deployer_cidr:
      type: string
    domain:
      type: string
    hosted_zone_arn:
      type: string
    shop_role_arn:
      type: string
platform/_eks-guards/owners:
  terraform_data._eks-guards_owners_99692C67:
    input:
      name--data-aws_iam_session_context-_eks-lookups_caller-role_278DDC37-is-4c43d7e9-here: set
      name--var-billing_role_arn-in-platform-1c0d1ac3-103d7430-here: set
      name--var-shop_role_arn-in-platform-1c0d1ac3-9754fe48-here: set
      name-Namespace-billing-c1c0cdb2-7ace4dde-here: set
      name-Namespace-shop-c1c0cdb2-8ca59f99-here: set
      name-ResourceQuota-billing-team-c1c0cdb2-b489aa84-here: set
      name-ResourceQuota-shop-team-c1c0cdb2-1d3edf4f-here: set
      name-StorageClass-storage-k8s-io-gp3-c1c0cdb2-178ce588-here: set
      name-aws-ebs-csi-driver-42bff900: cluster
      name-aws-ebs-csi-driver-42bff900-here: set
      name-aws-ebs-csi-driver-42bff900-now: cluster
      name-aws-load-balancer-controller-89e6e67c-here: set
      name-cert-manager-42bff900: cluster
      name-cert-manager-42bff900-here: set
      name-cert-manager-42bff900-now: cluster
      name-cert-manager-cert-manager-077888dd-87cb7c2d: cluster
      name-cert-manager-cert-manager-077888dd-87cb7c2d-here: set
      name-cert-manager-cert-manager-077888dd-87cb7c2d-now: cluster
      name-coredns-42bff900: cluster
      name-coredns-42bff900-here: set
      name-coredns-42bff900-now: cluster
      name-external-dns-42bff900: cluster
      name-external-dns-42bff900-here: set
      name-external-dns-42bff900-now: cluster
      name-external-dns-external-dns-077888dd-95c1f47a: cluster
      name-external-dns-external-dns-077888dd-95c1f47a-here: set
      name-external-dns-external-dns-077888dd-95c1f47a-now: cluster
      name-karpenter-89e6e67c: karpenter
      name-karpenter-89e6e67c-here: set
      name-karpenter-89e6e67c-now: karpenter
      name-karpenter-crd-89e6e67c: karpenter
      name-karpenter-crd-89e6e67c-here: set
      name-karpenter-crd-89e6e67c-now: karpenter
      name-karpenter-nodes-89e6e67c: karpenter
      name-karpenter-nodes-89e6e67c-here: set
      name-karpenter-nodes-89e6e67c-now: karpenter
      name-karpenter-platform-e66f0ad4: karpenter
      name-karpenter-platform-e66f0ad4-now: karpenter
      name-kube-system-aws-load-balancer-controller-077888dd-3ffeb97f-here: set
      name-kube-system-ebs-csi-controller-sa-077888dd-650cdde8: cluster
      name-kube-system-ebs-csi-controller-sa-077888dd-650cdde8-here: set
      name-kube-system-ebs-csi-controller-sa-077888dd-650cdde8-now: cluster
      name-kube-system-karpenter-077888dd-9768c72f: karpenter
      name-kube-system-karpenter-077888dd-9768c72f-here: set
      name-kube-system-karpenter-077888dd-9768c72f-now: karpenter
      name-manifests-default-storage-89e6e67c-here: set
      name-manifests-team-billing-89e6e67c-here: set
      name-manifests-team-shop-89e6e67c-here: set
      name-metrics-server-42bff900: cluster
      name-metrics-server-42bff900-here: set
      name-metrics-server-42bff900-now: cluster
      name-platform-e0f86dde-here: set
      name-platform-f0a89cff: cluster
      name-platform-f0a89cff-now: cluster
      name-web-89e6e67c-here: set
    lifecycle:
      ignore_changes:
        - input.name-aws-ebs-csi-driver-42bff900
        - input.name-cert-manager-42bff900
        - input.name-cert-manager-cert-manager-077888dd-87cb7c2d
        - input.name-coredns-42bff900
        - input.name-external-dns-42bff900
        - input.name-external-dns-external-dns-077888dd-95c1f47a
        - input.name-karpenter-89e6e67c
        - input.name-karpenter-crd-89e6e67c
        - input.name-karpenter-nodes-89e6e67c
        - input.name-karpenter-platform-e66f0ad4
        - input.name-kube-system-ebs-csi-controller-sa-077888dd-650cdde8
        - input.name-kube-system-karpenter-077888dd-9768c72f
        - input.name-metrics-server-42bff900
        - input.name-platform-f0a89cff
      postcondition:
        - condition: ${self.input.name-aws-ebs-csi-driver-42bff900 == self.input.name-aws-ebs-csi-driver-42bff900-now}
          error_message: cluster has the add-on "aws-ebs-csi-driver", which was deployed by ${self.input.name-aws-ebs-csi-driver-42bff900}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-cert-manager-42bff900 == self.input.name-cert-manager-42bff900-now}
          error_message: cluster has the add-on "cert-manager", which was deployed by ${self.input.name-cert-manager-42bff900}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-cert-manager-cert-manager-077888dd-87cb7c2d == self.input.name-cert-manager-cert-manager-077888dd-87cb7c2d-now}
          error_message: cluster has a role for the service account "cert-manager/cert-manager", which was deployed by ${self.input.name-cert-manager-cert-manager-077888dd-87cb7c2d}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-coredns-42bff900 == self.input.name-coredns-42bff900-now}
          error_message: cluster has the add-on "coredns", which was deployed by ${self.input.name-coredns-42bff900}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-external-dns-42bff900 == self.input.name-external-dns-42bff900-now}
          error_message: cluster has the add-on "external-dns", which was deployed by ${self.input.name-external-dns-42bff900}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-external-dns-external-dns-077888dd-95c1f47a == self.input.name-external-dns-external-dns-077888dd-95c1f47a-now}
          error_message: cluster has a role for the service account "external-dns/external-dns", which was deployed by ${self.input.name-external-dns-external-dns-077888dd-95c1f47a}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-karpenter-89e6e67c == self.input.name-karpenter-89e6e67c-now}
          error_message: karpenter has a Helm release named "karpenter", which was deployed by ${self.input.name-karpenter-89e6e67c}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-karpenter-crd-89e6e67c == self.input.name-karpenter-crd-89e6e67c-now}
          error_message: karpenter has a Helm release named "karpenter-crd", which was deployed by ${self.input.name-karpenter-crd-89e6e67c}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-karpenter-nodes-89e6e67c == self.input.name-karpenter-nodes-89e6e67c-now}
          error_message: karpenter has a Helm release named "karpenter-nodes", which was deployed by ${self.input.name-karpenter-nodes-89e6e67c}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-karpenter-platform-e66f0ad4 == self.input.name-karpenter-platform-e66f0ad4-now}
          error_message: karpenter has a queue named "karpenter-platform", which was deployed by ${self.input.name-karpenter-platform-e66f0ad4}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-kube-system-ebs-csi-controller-sa-077888dd-650cdde8 == self.input.name-kube-system-ebs-csi-controller-sa-077888dd-650cdde8-now}
          error_message: cluster has a role for the service account "kube-system/ebs-csi-controller-sa", which was deployed by ${self.input.name-kube-system-ebs-csi-controller-sa-077888dd-650cdde8}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-kube-system-karpenter-077888dd-9768c72f == self.input.name-kube-system-karpenter-077888dd-9768c72f-now}
          error_message: karpenter has a role for the service account "kube-system/karpenter", which was deployed by ${self.input.name-kube-system-karpenter-077888dd-9768c72f}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-metrics-server-42bff900 == self.input.name-metrics-server-42bff900-now}
          error_message: cluster has the add-on "metrics-server", which was deployed by ${self.input.name-metrics-server-42bff900}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
        - condition: ${self.input.name-platform-f0a89cff == self.input.name-platform-f0a89cff-now}
          error_message: cluster has a cluster named "platform", which was deployed by ${self.input.name-platform-f0a89cff}. Put the construct back. Or move all its resources in the state, and run `terraform state rm terraform_data._eks-guards_owners_99692C67`.
platform/_eks-helm/_aws-load-balancer-controller/association:
  aws_eks_pod_identity_association._eks-helm__aws-load-balancer-controller_association_5EBDB456:
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    depends_on:
      - aws_iam_role_policy._eks-helm__aws-load-balancer-controller_role_required_67717029
    namespace: kube-system
    role_arn: ${aws_iam_role._eks-helm__aws-load-balancer-controller_role_8D0D9542.arn}
    service_account: aws-load-balancer-controller
platform/_eks-helm/_aws-load-balancer-controller/role/required:
  aws_iam_role_policy._eks-helm__aws-load-balancer-controller_role_required_67717029:
    lifecycle:
      create_before_destroy: true
    name: required
    policy:
      Statement:
        - Action:
            - acm:DescribeCertificate
            - acm:ListCertificates
          Effect: Allow
          Resource: '*'
        - Action: cognito-idp:DescribeUserPoolClient
          Effect: Allow
          Resource: '*'
        - Action:
            - iam:GetServerCertificate
            - iam:ListServerCertificates
          Effect: Allow
          Resource: '*'
        - Action:
            - ec2:DescribeAccountAttributes
            - ec2:DescribeAddresses
            - ec2:DescribeAvailabilityZones
            - ec2:DescribeCoipPools
            - ec2:DescribeInstances
            - ec2:DescribeInternetGateways
            - ec2:DescribeIpamPools
            - ec2:DescribeNetworkInterfaces
            - ec2:DescribeRouteTables
            - ec2:DescribeSecurityGroups
            - ec2:DescribeSubnets
            - ec2:DescribeTags
            - ec2:DescribeVpcPeeringConnections
            - ec2:DescribeVpcs
            - ec2:GetCoipPoolUsage
            - ec2:GetSecurityGroupsForVpc
          Effect: Allow
          Resource: '*'
        - Action:
            - elasticloadbalancing:DescribeCapacityReservation
            - elasticloadbalancing:DescribeListenerAttributes
            - elasticloadbalancing:DescribeListenerCertificates
            - elasticloadbalancing:DescribeListeners
            - elasticloadbalancing:DescribeLoadBalancerAttributes
            - elasticloadbalancing:DescribeLoadBalancers
            - elasticloadbalancing:DescribeRules
            - elasticloadbalancing:DescribeSSLPolicies
            - elasticloadbalancing:DescribeTags
            - elasticloadbalancing:DescribeTargetGroupAttributes
            - elasticloadbalancing:DescribeTargetGroups
            - elasticloadbalancing:DescribeTargetHealth
            - elasticloadbalancing:DescribeTrustStores
          Effect: Allow
          Resource: '*'
        - Action: iam:CreateServiceLinkedRole
          Condition:
            StringEquals:
              iam:AWSServiceName: elasticloadbalancing.amazonaws.com
          Effect: Allow
          Resource: '*'
        - Action: ec2:CreateSecurityGroup
          Effect: Allow
          Resource: '*'
        - Action:
            - ec2:AuthorizeSecurityGroupIngress
            - ec2:RevokeSecurityGroupIngress
          Condition:
            ArnLike:
              ec2:Vpc: ${jsonencode("${""}arn:aws:ec2:*:*:vpc/${aws_vpc.network_vpc_4E8F0223.id}")}
          Effect: Allow
          Resource: '*'
        - Action:
            - ec2:AuthorizeSecurityGroupIngress
            - ec2:RevokeSecurityGroupIngress
            - ec2:DeleteSecurityGroup
          Condition:
            StringEquals:
              aws:ResourceTag/elbv2.k8s.aws/cluster: platform
          Effect: Allow
          Resource: '*'
        - Action: ec2:CreateTags
          Condition:
            StringEquals:
              aws:RequestTag/elbv2.k8s.aws/cluster: platform
              ec2:CreateAction: CreateSecurityGroup
          Effect: Allow
          Resource: arn:aws:ec2:*:*:security-group/*
        - Action:
            - ec2:CreateTags
            - ec2:DeleteTags
          Condition:
            "Null":
              aws:RequestTag/elbv2.k8s.aws/cluster: "true"
            StringEquals:
              aws:ResourceTag/elbv2.k8s.aws/cluster: platform
          Effect: Allow
          Resource: arn:aws:ec2:*:*:security-group/*
        - Action:
            - elasticloadbalancing:CreateLoadBalancer
            - elasticloadbalancing:CreateTargetGroup
          Condition:
            StringEquals:
              aws:RequestTag/elbv2.k8s.aws/cluster: platform
          Effect: Allow
          Resource: '*'
        - Action: elasticloadbalancing:AddTags
          Condition:
            StringEquals:
              aws:RequestTag/elbv2.k8s.aws/cluster: platform
              elasticloadbalancing:CreateAction:
                - CreateLoadBalancer
                - CreateTargetGroup
          Effect: Allow
          Resource:
            - arn:aws:elasticloadbalancing:*:*:targetgroup/*/*
            - arn:aws:elasticloadbalancing:*:*:loadbalancer/net/*/*
            - arn:aws:elasticloadbalancing:*:*:loadbalancer/app/*/*
        - Action:
            - elasticloadbalancing:AddTags
            - elasticloadbalancing:RemoveTags
          Condition:
            "Null":
              aws:RequestTag/elbv2.k8s.aws/cluster: "true"
            StringEquals:
              aws:ResourceTag/elbv2.k8s.aws/cluster: platform
          Effect: Allow
          Resource:
            - arn:aws:elasticloadbalancing:*:*:targetgroup/*/*
            - arn:aws:elasticloadbalancing:*:*:loadbalancer/net/*/*
            - arn:aws:elasticloadbalancing:*:*:loadbalancer/app/*/*
        - Action:
            - elasticloadbalancing:AddTags
            - elasticloadbalancing:RemoveTags
          Effect: Allow
          Resource:
            - arn:aws:elasticloadbalancing:*:*:listener/net/*/*/*
            - arn:aws:elasticloadbalancing:*:*:listener/app/*/*/*
            - arn:aws:elasticloadbalancing:*:*:listener-rule/net/*/*/*
            - arn:aws:elasticloadbalancing:*:*:listener-rule/app/*/*/*
        - Action:
            - elasticloadbalancing:DeleteLoadBalancer
            - elasticloadbalancing:DeleteTargetGroup
            - elasticloadbalancing:ModifyCapacityReservation
            - elasticloadbalancing:ModifyIpPools
            - elasticloadbalancing:ModifyListenerAttributes
            - elasticloadbalancing:ModifyLoadBalancerAttributes
            - elasticloadbalancing:ModifyTargetGroup
            - elasticloadbalancing:ModifyTargetGroupAttributes
            - elasticloadbalancing:SetIpAddressType
            - elasticloadbalancing:SetSecurityGroups
            - elasticloadbalancing:SetSubnets
          Condition:
            StringEquals:
              aws:ResourceTag/elbv2.k8s.aws/cluster: platform
          Effect: Allow
          Resource: '*'
        - Action:
            - elasticloadbalancing:AddListenerCertificates
            - elasticloadbalancing:CreateListener
            - elasticloadbalancing:CreateRule
            - elasticloadbalancing:DeleteListener
            - elasticloadbalancing:DeleteRule
            - elasticloadbalancing:ModifyListener
            - elasticloadbalancing:ModifyRule
            - elasticloadbalancing:RemoveListenerCertificates
            - elasticloadbalancing:SetRulePriorities
            - elasticloadbalancing:SetWebAcl
          Effect: Allow
          Resource: '*'
        - Action:
            - elasticloadbalancing:DeregisterTargets
            - elasticloadbalancing:RegisterTargets
          Effect: Allow
          Resource: arn:aws:elasticloadbalancing:*:*:targetgroup/*/*
        - Action:
            - waf-regional:AssociateWebACL
            - waf-regional:DisassociateWebACL
            - waf-regional:GetWebACL
            - waf-regional:GetWebACLForResource
          Effect: Allow
          Resource: '*'
        - Action:
            - wafv2:AssociateWebACL
            - wafv2:DisassociateWebACL
            - wafv2:GetWebACL
            - wafv2:GetWebACLForResource
          Effect: Allow
          Resource: '*'
        - Action:
            - shield:CreateProtection
            - shield:DeleteProtection
            - shield:DescribeProtection
            - shield:GetSubscriptionState
          Effect: Allow
          Resource: '*'
      Version: "2012-10-17"
    role: ${aws_iam_role._eks-helm__aws-load-balancer-controller_role_8D0D9542.name}
platform/_eks-helm/_aws-load-balancer-controller/role/role:
  aws_iam_role._eks-helm__aws-load-balancer-controller_role_8D0D9542:
    assume_role_policy:
      Statement:
        - Action:
            - sts:AssumeRole
            - sts:TagSession
          Condition:
            StringEquals:
              aws:RequestTag/eks-cluster-name: platform
              aws:RequestTag/kubernetes-namespace: kube-system
              aws:RequestTag/kubernetes-service-account: aws-load-balancer-controller
          Effect: Allow
          Principal:
            Service: pods.eks.amazonaws.com
          Sid: Default
      Version: "2012-10-17"
    description: Role of the AWS Load Balancer Controller
    force_detach_policies: true
    lifecycle:
      create_before_destroy: true
    name_prefix: platform-load-balancers-
platform/_eks-helm/_content-of-manifests-default-storage:
  terraform_data._eks-helm__content-of-manifests-default-storage_2B1CA9CF:
    triggers_replace: '{"allowVolumeExpansion":true,"apiVersion":"storage.k8s.io/v1","kind":"StorageClass","metadata":{"annotations":{"storageclass.kubernetes.io/is-default-class":"true"},"name":"gp3"},"parameters":{"encrypted":"true","type":"gp3"},"provisioner":"ebs.csi.aws.com","reclaimPolicy":"Delete","volumeBindingMode":"WaitForFirstConsumer"}'
platform/_eks-helm/_installed:
  terraform_data._eks-helm__installed_F3FE8098:
    input:
      object-ResourceQuota-billing-team-6e096b02: manifests-team-billing
      object-ResourceQuota-shop-team-2618691e: manifests-team-shop
      object-StorageClass-storage-k8s-io-gp3-5d3889f0: manifests-default-storage
      the-namespace-billing-e662391a: declared
      the-namespace-shop-854f5988: declared
    lifecycle:
      ignore_changes:
        - input.object-ResourceQuota-billing-team-6e096b02
        - input.object-ResourceQuota-shop-team-2618691e
        - input.object-StorageClass-storage-k8s-io-gp3-5d3889f0
      postcondition:
        - condition: '${length([for key in ["object-StorageClass-storage-k8s-io-gp3-5d3889f0"] : key if self.input[key] != "manifests-default-storage"]) == 0}'
          error_message: 'The manifests named default-storage have objects that were deployed in others, which would delete them: ${join(", ", [for key in ["object-StorageClass-storage-k8s-io-gp3-5d3889f0"] : key if self.input[key] != "manifests-default-storage"])}. Give them back under the former Name, or remove them in one deploy and add them in the next.'
        - condition: '${length([for key in ["object-ResourceQuota-billing-team-6e096b02"] : key if self.input[key] != "manifests-team-billing"]) == 0}'
          error_message: 'The manifests named team-billing have objects that were deployed in others, which would delete them: ${join(", ", [for key in ["object-ResourceQuota-billing-team-6e096b02"] : key if self.input[key] != "manifests-team-billing"])}. Give them back under the former Name, or remove them in one deploy and add them in the next.'
        - condition: '${length([for key in ["object-ResourceQuota-shop-team-2618691e"] : key if self.input[key] != "manifests-team-shop"]) == 0}'
          error_message: 'The manifests named team-shop have objects that were deployed in others, which would delete them: ${join(", ", [for key in ["object-ResourceQuota-shop-team-2618691e"] : key if self.input[key] != "manifests-team-shop"])}. Give them back under the former Name, or remove them in one deploy and add them in the next.'
platform/_eks-helm/aws-load-balancer-controller:
  helm_release._eks-helm_aws-load-balancer-controller_ED6E4E6C:
    chart: aws-load-balancer-controller
    depends_on:
      - terraform_data.cluster_ready_C72153B4
    lifecycle:
      ignore_changes:
        - replace
        - upgrade_install
    max_history: 10
    name: aws-load-balancer-controller
    namespace: kube-system
    provider: helm.eks
    repository: https://aws.github.io/eks-charts
    set_wo_revision: 1
    timeout: 900
    upgrade_install: true
    values:
      - clusterName: platform
        defaultTargetType: ip
        keepTLSSecret: true
        nodeSelector:
          kubernetes.io/os: linux
        podAnnotations:
          cdktf-eks/role: ${jsonencode("PodIdentity ${aws_iam_role._eks-helm__aws-load-balancer-controller_role_8D0D9542.arn}")}
        region: us-east-1
        serviceAccount:
          annotations: {}
          name: aws-load-balancer-controller
        serviceMutatorWebhookConfig:
          failurePolicy: Ignore
        tolerations:
          - key: CriticalAddonsOnly
            operator: Exists
        vpcId: ${jsonencode(aws_vpc.network_vpc_4E8F0223.id)}
    version: 3.5.0
    wait: true
platform/_eks-helm/manifests-default-storage:
  helm_release._eks-helm_manifests-default-storage_8C151CC8:
    chart: ./assets/_eks-helm__chart-bd4d72e9_85CD5DA2/9A06211CC83EFC214DD604CA223A9EDB
    depends_on:
      - terraform_data.cluster_ready_C72153B4
    lifecycle:
      ignore_changes:
        - replace
        - upgrade_install
      replace_triggered_by:
        - terraform_data._eks-helm__content-of-manifests-default-storage_2B1CA9CF.id
    max_history: 10
    name: manifests-default-storage
    namespace: kube-system
    provider: helm.eks
    set_wo_revision: 1
    timeout: 900
    upgrade_install: true
    values:
      - manifests:
          - allowVolumeExpansion: true
            apiVersion: storage.k8s.io/v1
            kind: StorageClass
            metadata:
              annotations:
                storageclass.kubernetes.io/is-default-class: "true"
              name: gp3
            parameters:
              encrypted: "true"
              type: gp3
            provisioner: ebs.csi.aws.com
            reclaimPolicy: Delete
            volumeBindingMode: WaitForFirstConsumer
    version: 1.0.0
    wait: true
platform/_eks-helm/manifests-team-billing:
  helm_release._eks-helm_manifests-team-billing_B5AC0FFA:
    chart: ./assets/_eks-helm__chart-bd4d72e9_85CD5DA2/9A06211CC83EFC214DD604CA223A9EDB
    depends_on:
      - helm_release._eks-helm_aws-load-balancer-controller_ED6E4E6C
      - helm_release._eks-helm_manifests-default-storage_8C151CC8
      - helm_release._eks-helm_namespace-billing-fb40cf0f_D89DD6CA
      - terraform_data.cluster_ready_C72153B4
    lifecycle:
      ignore_changes:
        - replace
        - upgrade_install
    max_history: 10
    name: manifests-team-billing
    namespace: kube-system
    provider: helm.eks
    set_wo_revision: 1
    timeout: 900
    upgrade_install: true
    values:
      - manifests:
          - apiVersion: v1
            kind: ResourceQuota
            metadata:
              name: team
              namespace: billing
            spec:
              hard:
                requests.cpu: "20"
                requests.memory: 64Gi
    version: 1.0.0
    wait: true
platform/_eks-helm/manifests-team-shop:
  helm_release._eks-helm_manifests-team-shop_D535839D:
    chart: ./assets/_eks-helm__chart-bd4d72e9_85CD5DA2/9A06211CC83EFC214DD604CA223A9EDB
    depends_on:
      - helm_release._eks-helm_aws-load-balancer-controller_ED6E4E6C
      - helm_release._eks-helm_manifests-default-storage_8C151CC8
      - helm_release._eks-helm_namespace-shop-9662a753_CF7F2BD1
      - terraform_data.cluster_ready_C72153B4
    lifecycle:
      ignore_changes:
        - replace
        - upgrade_install
    max_history: 10
    name: manifests-team-shop
    namespace: kube-system
    provider: helm.eks
    set_wo_revision: 1
    timeout: 900
    upgrade_install: true
    values:
      - manifests:
          - apiVersion: v1
            kind: ResourceQuota
            metadata:
              name: team
              namespace: shop
            spec:
              hard:
                requests.cpu: "20"
                requests.memory: 64Gi
    version: 1.0.0
    wait: true
platform/_eks-helm/namespace-billing-fb40cf0f:
  helm_release._eks-helm_namespace-billing-fb40cf0f_D89DD6CA:
    chart: ./assets/_eks-helm__chart-bd4d72e9_85CD5DA2/9A06211CC83EFC214DD604CA223A9EDB
    depends_on:
      - helm_release._eks-helm_aws-load-balancer-controller_ED6E4E6C
      - helm_release._eks-helm_manifests-default-storage_8C151CC8
      - terraform_data.cluster_ready_C72153B4
    lifecycle:
      ignore_changes:
        - replace
        - upgrade_install
    max_history: 10
    name: namespace-billing-fb40cf0f
    namespace: kube-system
    provider: helm.eks
    set_wo_revision: 1
    take_ownership: true
    timeout: 900
    upgrade_install: true
    values:
      - manifests:
          - apiVersion: v1
            kind: Namespace
            metadata:
              labels:
                pod-security.kubernetes.io/enforce: baseline
              name: billing
    version: 1.0.0
    wait: true
platform/_eks-helm/namespace-shop-9662a753:
  helm_release._eks-helm_namespace-shop-9662a753_CF7F2BD1:
    chart: ./assets/_eks-helm__chart-bd4d72e9_85CD5DA2/9A06211CC83EFC214DD604CA223A9EDB
    depends_on:
      - helm_release._eks-helm_aws-load-balancer-controller_ED6E4E6C
      - helm_release._eks-helm_manifests-default-storage_8C151CC8
      - terraform_data.cluster_ready_C72153B4
    lifecycle:
      ignore_changes:
        - replace
        - upgrade_install
    max_history: 10
    name: namespace-shop-9662a753
    namespace: kube-system
    provider: helm.eks
    set_wo_revision: 1
    take_ownership: true
    timeout: 900
    upgrade_install: true
    values:
      - manifests:
          - apiVersion: v1
            kind: Namespace
            metadata:
              labels:
                pod-security.kubernetes.io/enforce: baseline
              name: shop
    version: 1.0.0
    wait: true
platform/_eks-helm/web:
  helm_release._eks-helm_web_CB408AFD:
    chart: ./assets/_eks-helm__chart-6e39f665_EF7CF631/56F83325FF1194F150CB143F3D9381F4
    create_namespace: true
    depends_on:
      - helm_release._eks-helm_aws-load-balancer-controller_ED6E4E6C
      - helm_release._eks-helm_manifests-default-storage_8C151CC8
      - helm_release._eks-helm_namespace-shop-9662a753_CF7F2BD1
      - terraform_data.cluster_ready_C72153B4
    lifecycle:
      ignore_changes:
        - replace
        - upgrade_install
    max_history: 10
    name: web
    namespace: shop
    provider: helm.eks
    set_wo_revision: 1
    timeout: 900
    upgrade_install: true
    values:
      - hostname: ${jsonencode("shop.${var.domain}")}
        replicas: 2
    version: 1.0.0
    wait: true
platform/_eks-lookups/addon-aws-ebs-csi-driver-1-35-9ba61bc3:
  data.aws_eks_addon_version._eks-lookups_addon-aws-ebs-csi-driver-1-35-9ba61bc3_5471C279:
    addon_name: aws-ebs-csi-driver
    kubernetes_version: "1.35"
    most_recent: true
platform/_eks-lookups/addon-cert-manager-1-35-47ce598d:
  data.aws_eks_addon_version._eks-lookups_addon-cert-manager-1-35-47ce598d_E4676619:
    addon_name: cert-manager
    kubernetes_version: "1.35"
    most_recent: true
platform/_eks-lookups/addon-coredns-1-35-b6432b05:
  data.aws_eks_addon_version._eks-lookups_addon-coredns-1-35-b6432b05_374383CA:
    addon_name: coredns
    kubernetes_version: "1.35"
    most_recent: true
platform/_eks-lookups/addon-eks-pod-identity-agent-1-35-8cc01414:
  data.aws_eks_addon_version._eks-lookups_addon-eks-pod-identity-agent-1-35-8cc01414_CDC382CF:
    addon_name: eks-pod-identity-agent
    kubernetes_version: "1.35"
    most_recent: true
platform/_eks-lookups/addon-external-dns-1-35-fd5605a2:
  data.aws_eks_addon_version._eks-lookups_addon-external-dns-1-35-fd5605a2_2C466F23:
    addon_name: external-dns
    kubernetes_version: "1.35"
    most_recent: true
platform/_eks-lookups/addon-kube-proxy-1-35-06e14084:
  data.aws_eks_addon_version._eks-lookups_addon-kube-proxy-1-35-06e14084_7A00E75A:
    addon_name: kube-proxy
    kubernetes_version: "1.35"
    most_recent: true
platform/_eks-lookups/addon-metrics-server-1-35-73d70b33:
  data.aws_eks_addon_version._eks-lookups_addon-metrics-server-1-35-73d70b33_2B4EBD4D:
    addon_name: metrics-server
    kubernetes_version: "1.35"
    most_recent: true
platform/_eks-lookups/addon-vpc-cni-1-35-ad80a341:
  data.aws_eks_addon_version._eks-lookups_addon-vpc-cni-1-35-ad80a341_17158B25:
    addon_name: vpc-cni
    kubernetes_version: "1.35"
    most_recent: true
platform/_eks-lookups/caller:
  data.aws_caller_identity._eks-lookups_caller_8D73FA1A: {}
platform/_eks-lookups/caller-role:
  data.aws_iam_session_context._eks-lookups_caller-role_278DDC37:
    arn: ${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.arn}
platform/_eks-lookups/nodes-platform-platform-system:
  data.aws_instances._eks-lookups_nodes-platform-platform-system_C3AF8BDD:
    filter:
      - name: tag-key
        values:
          - kubernetes.io/cluster/platform
      - name: tag:Name
        values:
          - platform-system
    instance_state_names:
      - pending
      - running
platform/_eks-lookups/release-AL2023_ARM_64_STANDARD-1-35-050ab117:
  data.aws_ssm_parameter._eks-lookups_release-AL2023_ARM_64_STANDARD-1-35-050ab117_5EDBA2C5:
    name: /aws/service/eks/optimized-ami/1.35/amazon-linux-2023/arm64/standard/recommended/release_version
platform/_eks-lookups/zones-3:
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
platform/_eks-protection/platform:
  terraform_data._eks-protection_platform_BDC53FAA:
    lifecycle:
      prevent_destroy: true
    triggers_replace: ${aws_eks_cluster.cluster_A4C38409.arn}
platform/_eks-protection/platform_uses-these-subnets_undo-the-edit-or-set-AllowSubnetRemoval-in-vpc-Props:
  terraform_data._eks-protection_platform_uses-these-subnets_undo-the-edit-or-set-AllowSubnetRemoval-in-vpc-Props_7ADDDCEA:
    depends_on:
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
platform/_eks-protection/platform_uses-this-vpc_undo-the-edit-or-create-a-second-vpc-and-cluster:
  terraform_data._eks-protection_platform_uses-this-vpc_undo-the-edit-or-create-a-second-vpc-and-cluster_D17173C4:
    depends_on:
      - aws_eks_cluster.cluster_A4C38409
    for_each:
      vpc: ${aws_vpc.network_vpc_4E8F0223.id}
    lifecycle:
      prevent_destroy: true
    triggers_replace: ${each.value}
platform/cluster/_eks/access--var-billing_role_arn-1eda02ec/AmazonEKSEditPolicy:
  aws_eks_access_policy_association.cluster__eks_access--var-billing_role_arn-1eda02ec_AmazonEKSEditPolicy_F30BE0BF:
    access_scope:
      namespaces:
        - billing
      type: namespace
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    lifecycle:
      ignore_changes:
        - policy_arn
      replace_triggered_by:
        - aws_eks_access_entry.cluster__eks_access--var-billing_role_arn-1eda02ec_entry_C4564428.access_entry_arn
    policy_arn: arn:aws:eks::aws:cluster-access-policy/AmazonEKSEditPolicy
    principal_arn: ${aws_eks_access_entry.cluster__eks_access--var-billing_role_arn-1eda02ec_entry_C4564428.principal_arn}
platform/cluster/_eks/access--var-billing_role_arn-1eda02ec/entry:
  aws_eks_access_entry.cluster__eks_access--var-billing_role_arn-1eda02ec_entry_C4564428:
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    depends_on:
      - terraform_data.cluster__eks_access-history_5E28DFE5
    kubernetes_groups: []
    principal_arn: ${var.billing_role_arn}
    type: STANDARD
    user_name: '${terraform_data.cluster__eks_access-history_5E28DFE5.input.access--var-billing_role_arn-1eda02ec == "own username" ? replace(var.billing_role_arn, "/^arn:([^:]+):iam::([0-9]+):role/(?:.*/)?([^/]+)$/", "arn:$1:sts::$2:assumed-role/$3/{{SessionName}}") : null}'
platform/cluster/_eks/access--var-shop_role_arn-71429aa5/AmazonEKSEditPolicy:
  aws_eks_access_policy_association.cluster__eks_access--var-shop_role_arn-71429aa5_AmazonEKSEditPolicy_645CC020:
    access_scope:
      namespaces:
        - shop
      type: namespace
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    lifecycle:
      ignore_changes:
        - policy_arn
      replace_triggered_by:
        - aws_eks_access_entry.cluster__eks_access--var-shop_role_arn-71429aa5_entry_94779CC9.access_entry_arn
    policy_arn: arn:aws:eks::aws:cluster-access-policy/AmazonEKSEditPolicy
    principal_arn: ${aws_eks_access_entry.cluster__eks_access--var-shop_role_arn-71429aa5_entry_94779CC9.principal_arn}
platform/cluster/_eks/access--var-shop_role_arn-71429aa5/entry:
  aws_eks_access_entry.cluster__eks_access--var-shop_role_arn-71429aa5_entry_94779CC9:
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    depends_on:
      - terraform_data.cluster__eks_access-history_5E28DFE5
    kubernetes_groups: []
    principal_arn: ${var.shop_role_arn}
    type: STANDARD
    user_name: '${terraform_data.cluster__eks_access-history_5E28DFE5.input.access--var-shop_role_arn-71429aa5 == "own username" ? replace(var.shop_role_arn, "/^arn:([^:]+):iam::([0-9]+):role/(?:.*/)?([^/]+)$/", "arn:$1:sts::$2:assumed-role/$3/{{SessionName}}") : null}'
platform/cluster/_eks/access-creator/AmazonEKSClusterAdminPolicy:
  aws_eks_access_policy_association.cluster__eks_access-creator_AmazonEKSClusterAdminPolicy_F4A76AE1:
    access_scope:
      type: cluster
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    lifecycle:
      ignore_changes:
        - policy_arn
      replace_triggered_by:
        - aws_eks_access_entry.cluster__eks_access-creator_entry_1C728DF1.access_entry_arn
    policy_arn: arn:aws:eks::aws:cluster-access-policy/AmazonEKSClusterAdminPolicy
    principal_arn: ${aws_eks_access_entry.cluster__eks_access-creator_entry_1C728DF1.principal_arn}
platform/cluster/_eks/access-creator/entry:
  aws_eks_access_entry.cluster__eks_access-creator_entry_1C728DF1:
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    depends_on:
      - terraform_data.cluster__eks_access-history_5E28DFE5
    kubernetes_groups: []
    lifecycle:
      ignore_changes:
        - principal_arn
    principal_arn: ${data.aws_iam_session_context._eks-lookups_caller-role_278DDC37.issuer_arn}
    type: STANDARD
platform/cluster/_eks/access-forms:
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
platform/cluster/_eks/access-history:
  terraform_data.cluster__eks_access-history_5E28DFE5:
    input:
      access--var-billing_role_arn-1eda02ec: default username
      access--var-billing_role_arn-1eda02ec-policies: AmazonEKSEditPolicy
      access--var-shop_role_arn-71429aa5: default username
      access--var-shop_role_arn-71429aa5-policies: AmazonEKSEditPolicy
      access-creator: default username
      access-creator-policies: AmazonEKSClusterAdminPolicy
    lifecycle:
      ignore_changes:
        - input.access--var-billing_role_arn-1eda02ec
        - input.access--var-shop_role_arn-71429aa5
        - input.access-creator
platform/cluster/_eks/access-karpenter-node-role-8f484add/entry:
  aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466:
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    lifecycle:
      create_before_destroy: true
    principal_arn: ${aws_iam_role.karpenter_node-role_B68B5979.arn}
    type: EC2_LINUX
platform/cluster/_eks/access-karpenter-node-role-8f484add/type-guard:
  terraform_data.cluster__eks_access-karpenter-node-role-8f484add_type-guard_25899443:
    depends_on:
      - aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466
    input:
      value: EC2_LINUX
      value-now: EC2_LINUX
    lifecycle:
      ignore_changes:
        - input.value
      postcondition:
        - condition: ${self.input.value == self.input.value-now}
          error_message: The nodes' role would need another type of access entry, and the running nodes would be shut out. Give the new nodes another role. Or, once no node uses this one, remove its entry with `aws eks delete-access-entry`, and run `terraform state rm terraform_data.cluster__eks_access-karpenter-node-role-8f484add_type-guard_25899443`.
platform/cluster/_eks/access-scopes:
  terraform_data.cluster__eks_access-scopes_51E0F298:
    input:
      policy-18d6fc9d: ${plantimestamp()}
      policy-18d6fc9d-0c95c7ec: ${plantimestamp()}
      policy-a9eb3979: ${plantimestamp()}
      policy-a9eb3979-8d9001d3: ${plantimestamp()}
      policy-a65885fb: ${plantimestamp()}
      policy-a65885fb-e3b0c442: ${plantimestamp()}
    lifecycle:
      ignore_changes:
        - input.policy-18d6fc9d
        - input.policy-18d6fc9d-0c95c7ec
        - input.policy-a65885fb
        - input.policy-a65885fb-e3b0c442
        - input.policy-a9eb3979
        - input.policy-a9eb3979-8d9001d3
      postcondition:
        - condition: ${!(terraform_data.cluster__eks_cluster-updated_303ED970.input.at == plantimestamp()) || alltrue([!(self.input.policy-18d6fc9d-0c95c7ec == plantimestamp()) || (self.input.policy-18d6fc9d == plantimestamp()), !(self.input.policy-a9eb3979-8d9001d3 == plantimestamp()) || (self.input.policy-a9eb3979 == plantimestamp()), !(self.input.policy-a65885fb-e3b0c442 == plantimestamp()) || (self.input.policy-a65885fb == plantimestamp())])}
          error_message: This deploy updates the cluster and also changes the namespaces of an access policy. Terraform would revoke that policy until the update ends, and for good if it fails. Deploy the two changes one after the other, in either order.
platform/cluster/_eks/addon-aws-ebs-csi-driver/addon:
  aws_eks_addon.cluster__eks_addon-aws-ebs-csi-driver_addon_E2FA3884:
    addon_name: aws-ebs-csi-driver
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-aws-ebs-csi-driver-1-35-9ba61bc3_5471C279.version}
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    configuration_values: {}
    depends_on:
      - aws_eks_addon.cluster__eks_addon-eks-pod-identity-agent_addon_F8D1AC6C
      - aws_eks_node_group.system_group_2407C740
      - aws_iam_role_policy_attachment.cluster__eks_addon-aws-ebs-csi-driver_role_aws-policies_981AB732
    pod_identity_association:
      - role_arn: ${aws_iam_role.cluster__eks_addon-aws-ebs-csi-driver_role_8F0E9AEB.arn}
        service_account: ebs-csi-controller-sa
    preserve: false
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
platform/cluster/_eks/addon-aws-ebs-csi-driver/role/aws-policies:
  aws_iam_role_policy_attachment.cluster__eks_addon-aws-ebs-csi-driver_role_aws-policies_981AB732:
    for_each:
      AmazonEBSCSIDriverPolicy: arn:aws:iam::aws:policy/service-role/AmazonEBSCSIDriverPolicy
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - policy_arn
    policy_arn: ${each.value}
    role: ${aws_iam_role.cluster__eks_addon-aws-ebs-csi-driver_role_8F0E9AEB.name}
platform/cluster/_eks/addon-aws-ebs-csi-driver/role/role:
  aws_iam_role.cluster__eks_addon-aws-ebs-csi-driver_role_8F0E9AEB:
    assume_role_policy:
      Statement:
        - Action:
            - sts:AssumeRole
            - sts:TagSession
          Condition:
            StringEquals:
              aws:RequestTag/eks-cluster-name: platform
              aws:RequestTag/kubernetes-namespace: kube-system
              aws:RequestTag/kubernetes-service-account: ebs-csi-controller-sa
          Effect: Allow
          Principal:
            Service: pods.eks.amazonaws.com
          Sid: Default
      Version: "2012-10-17"
    description: EKS add-on aws-ebs-csi-driver
    force_detach_policies: true
    lifecycle:
      create_before_destroy: true
    name_prefix: platform-aws-ebs-csi-driver-
platform/cluster/_eks/addon-cert-manager/addon:
  aws_eks_addon.cluster__eks_addon-cert-manager_addon_D09C8979:
    addon_name: cert-manager
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-cert-manager-1-35-47ce598d_E4676619.version}
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    configuration_values: '${terraform_data.cluster__eks_addon-cert-manager_history_AF8C8405.input.values == "given" ? "{}" : null}'
    depends_on:
      - aws_eks_addon.cluster__eks_addon-eks-pod-identity-agent_addon_F8D1AC6C
      - aws_eks_pod_identity_association.cluster__eks_addon-cert-manager_association_E7FC5634
      - aws_iam_role_policy.cluster__eks_addon-cert-manager_role_additional_1688C299
      - helm_release.karpenter_nodes_0D5C4FC0
    preserve: false
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
platform/cluster/_eks/addon-cert-manager/association:
  aws_eks_pod_identity_association.cluster__eks_addon-cert-manager_association_E7FC5634:
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    depends_on:
      - aws_iam_role_policy.cluster__eks_addon-cert-manager_role_additional_1688C299
    namespace: cert-manager
    role_arn: ${aws_iam_role.cluster__eks_addon-cert-manager_role_93533947.arn}
    service_account: cert-manager
platform/cluster/_eks/addon-cert-manager/history:
  terraform_data.cluster__eks_addon-cert-manager_history_AF8C8405:
    input:
      values: none
    lifecycle:
      ignore_changes:
        - input.values
platform/cluster/_eks/addon-cert-manager/role/additional:
  aws_iam_role_policy.cluster__eks_addon-cert-manager_role_additional_1688C299:
    lifecycle:
      create_before_destroy: true
    name: additional
    policy:
      Statement:
        - Action:
            - route53:ChangeResourceRecordSets
            - route53:ListResourceRecordSets
          Condition:
            ForAllValues:StringEquals:
              route53:ChangeResourceRecordSetsRecordTypes: TXT
          Effect: Allow
          Resource: ${jsonencode("${""}${var.hosted_zone_arn}")}
        - Action:
            - route53:GetChange
            - route53:ListHostedZonesByName
          Effect: Allow
          Resource: '*'
      Version: "2012-10-17"
    role: ${aws_iam_role.cluster__eks_addon-cert-manager_role_93533947.name}
platform/cluster/_eks/addon-cert-manager/role/role:
  aws_iam_role.cluster__eks_addon-cert-manager_role_93533947:
    assume_role_policy:
      Statement:
        - Action:
            - sts:AssumeRole
            - sts:TagSession
          Condition:
            StringEquals:
              aws:RequestTag/eks-cluster-name: platform
              aws:RequestTag/kubernetes-namespace: cert-manager
              aws:RequestTag/kubernetes-service-account: cert-manager
          Effect: Allow
          Principal:
            Service: pods.eks.amazonaws.com
          Sid: Default
      Version: "2012-10-17"
    description: EKS add-on cert-manager
    force_detach_policies: true
    lifecycle:
      create_before_destroy: true
    name_prefix: platform-cert-manager-
platform/cluster/_eks/addon-coredns/addon:
  aws_eks_addon.cluster__eks_addon-coredns_addon_478DDA5C:
    addon_name: coredns
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-coredns-1-35-b6432b05_374383CA.version}
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    configuration_values: {}
    depends_on:
      - aws_eks_node_group.system_group_2407C740
    preserve: true
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
platform/cluster/_eks/addon-eks-pod-identity-agent/addon:
  aws_eks_addon.cluster__eks_addon-eks-pod-identity-agent_addon_F8D1AC6C:
    addon_name: eks-pod-identity-agent
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-eks-pod-identity-agent-1-35-8cc01414_CDC382CF.version}
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    configuration_values: {}
    preserve: true
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
platform/cluster/_eks/addon-external-dns/addon:
  aws_eks_addon.cluster__eks_addon-external-dns_addon_E19804D2:
    addon_name: external-dns
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-external-dns-1-35-fd5605a2_2C466F23.version}
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    configuration_values: '${terraform_data.cluster__eks_addon-external-dns_history_590C3067.input.values == "given" ? "{}" : null}'
    depends_on:
      - aws_eks_addon.cluster__eks_addon-eks-pod-identity-agent_addon_F8D1AC6C
      - aws_iam_role_policy.cluster__eks_addon-external-dns_role_additional_EFC8A0C7
      - helm_release.karpenter_nodes_0D5C4FC0
    pod_identity_association:
      - role_arn: ${aws_iam_role.cluster__eks_addon-external-dns_role_B11DBE10.arn}
        service_account: external-dns
    preserve: false
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
platform/cluster/_eks/addon-external-dns/history:
  terraform_data.cluster__eks_addon-external-dns_history_590C3067:
    input:
      values: none
    lifecycle:
      ignore_changes:
        - input.values
platform/cluster/_eks/addon-external-dns/role/additional:
  aws_iam_role_policy.cluster__eks_addon-external-dns_role_additional_EFC8A0C7:
    lifecycle:
      create_before_destroy: true
    name: additional
    policy:
      Statement:
        - Action:
            - route53:ChangeResourceRecordSets
            - route53:ListResourceRecordSets
            - route53:ListTagsForResources
          Effect: Allow
          Resource: ${jsonencode("${""}${var.hosted_zone_arn}")}
        - Action: route53:ListHostedZones
          Effect: Allow
          Resource: '*'
      Version: "2012-10-17"
    role: ${aws_iam_role.cluster__eks_addon-external-dns_role_B11DBE10.name}
platform/cluster/_eks/addon-external-dns/role/role:
  aws_iam_role.cluster__eks_addon-external-dns_role_B11DBE10:
    assume_role_policy:
      Statement:
        - Action:
            - sts:AssumeRole
            - sts:TagSession
          Condition:
            StringEquals:
              aws:RequestTag/eks-cluster-name: platform
              aws:RequestTag/kubernetes-namespace: external-dns
              aws:RequestTag/kubernetes-service-account: external-dns
          Effect: Allow
          Principal:
            Service: pods.eks.amazonaws.com
          Sid: Default
      Version: "2012-10-17"
    description: EKS add-on external-dns
    force_detach_policies: true
    lifecycle:
      create_before_destroy: true
    name_prefix: platform-external-dns-
platform/cluster/_eks/addon-kube-proxy/addon:
  aws_eks_addon.cluster__eks_addon-kube-proxy_addon_B1CEF6D7:
    addon_name: kube-proxy
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-kube-proxy-1-35-06e14084_7A00E75A.version}
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    configuration_values: {}
    preserve: true
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
platform/cluster/_eks/addon-metrics-server/addon:
  aws_eks_addon.cluster__eks_addon-metrics-server_addon_F4D59ED1:
    addon_name: metrics-server
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-metrics-server-1-35-73d70b33_2B4EBD4D.version}
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    configuration_values: {}
    depends_on:
      - aws_eks_node_group.system_group_2407C740
    preserve: true
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
platform/cluster/_eks/addon-vpc-cni/addon:
  aws_eks_addon.cluster__eks_addon-vpc-cni_addon_0E5E8826:
    addon_name: vpc-cni
    addon_version: ${data.aws_eks_addon_version._eks-lookups_addon-vpc-cni-1-35-ad80a341_17158B25.version}
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    configuration_values: {}
    depends_on:
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
      - aws_iam_role_policy_attachment.karpenter_node-role_aws-policies_55741739
    preserve: true
    resolve_conflicts_on_create: NONE
    resolve_conflicts_on_update: OVERWRITE
platform/cluster/_eks/cluster-updated:
  terraform_data.cluster__eks_cluster-updated_303ED970:
    input:
      at: ${plantimestamp()}
    lifecycle:
      ignore_changes:
        - input.at
      replace_triggered_by:
        - aws_eks_cluster.cluster_A4C38409
platform/cluster/_eks/cni-role:
  terraform_data.cluster__eks_cni-role_C27C64E5:
    input:
      node-roles: 40de8f60 c031c705
      node-roles-now: 40de8f60 c031c705
      on-nodes: ${plantimestamp()}
    lifecycle:
      ignore_changes:
        - input.node-roles
        - input.on-nodes
      postcondition:
        - condition: '${!(self.input.on-nodes == plantimestamp()) || alltrue([for id in split(" ", self.input.node-roles) : id == "" || contains(split(" ", self.input.node-roles-now), id)])}'
          error_message: vpc-cni would lose its own role while a role of nodes is replaced or removed. The old nodes would have no permissions for it until they go. Deploy the two changes one after the other, in either order.
platform/cluster/_eks/connection-name:
  terraform_data.cluster__eks_connection-name_3A1220A9:
    input:
      value: ""
      value-now: ""
    lifecycle:
      ignore_changes:
        - input.value
      postcondition:
        - condition: ${self.input.value == self.input.value-now}
          error_message: The connection to this cluster was deployed with the Name ${jsonencode(self.input.value)}. Under another, Terraform would uninstall all that it installed, namespaces included. Put the Name back. If you have moved its resources in the state yourself, run `terraform state rm terraform_data.cluster__eks_connection-name_3A1220A9`.
platform/cluster/_eks/identities:
  terraform_data.cluster__eks_identities_7E160B4E:
    input:
      account-cert-manager-cert-manager-542fcda8: PodIdentity
      account-external-dns-external-dns-147ae04f: PodIdentity
      account-kube-system-aws-load-balancer-controller: PodIdentity
      account-kube-system-ebs-csi-controller-sa-054ad524: PodIdentity
      account-kube-system-karpenter: PodIdentity
    lifecycle:
      ignore_changes:
        - input.account-cert-manager-cert-manager-542fcda8
        - input.account-external-dns-external-dns-147ae04f
        - input.account-kube-system-aws-load-balancer-controller
        - input.account-kube-system-ebs-csi-controller-sa-054ad524
        - input.account-kube-system-karpenter
      postcondition:
        - condition: ${self.input.account-cert-manager-cert-manager-542fcda8 == "PodIdentity"}
          error_message: platform/cluster/_eks/addon-cert-manager would change to PodIdentity, and its role would stop trusting the running pods before EKS has replaced them. Give its Role another NamePrefix in the same deploy, so that the old role stays until then. Or, to keep the role and accept that the add-on's AWS calls may fail meanwhile, run `terraform state rm terraform_data.cluster__eks_identities_7E160B4E`.
        - condition: ${self.input.account-external-dns-external-dns-147ae04f == "PodIdentity"}
          error_message: platform/cluster/_eks/addon-external-dns would change to PodIdentity, and its role would stop trusting the running pods before EKS has replaced them. Give its Role another NamePrefix in the same deploy, so that the old role stays until then. Or, to keep the role and accept that the add-on's AWS calls may fail meanwhile, run `terraform state rm terraform_data.cluster__eks_identities_7E160B4E`.
        - condition: ${self.input.account-kube-system-aws-load-balancer-controller == "PodIdentity"}
          error_message: A Fargate profile has come or gone, so platform/_eks-helm/_aws-load-balancer-controller would change to PodIdentity, and its running pods would lose their credentials. Set its Identity to iam.PodIdentity to go ahead. Then give the service account the annotation eks.amazonaws.com/role-arn if that is IRSA, or remove it if not, and restart the pods.
        - condition: ${self.input.account-kube-system-ebs-csi-controller-sa-054ad524 == "PodIdentity"}
          error_message: platform/cluster/_eks/addon-aws-ebs-csi-driver would change to PodIdentity, and its role would stop trusting the running pods before EKS has replaced them. Give its Role another NamePrefix in the same deploy, so that the old role stays until then. Or, to keep the role and accept that the add-on's AWS calls may fail meanwhile, run `terraform state rm terraform_data.cluster__eks_identities_7E160B4E`.
        - condition: ${self.input.account-kube-system-karpenter == "PodIdentity"}
          error_message: A Fargate profile has come or gone, so platform/karpenter would change to PodIdentity, and its running pods would lose their credentials. Set its Identity to iam.PodIdentity to go ahead. Then give the service account the annotation eks.amazonaws.com/role-arn if that is IRSA, or remove it if not, and restart the pods.
platform/cluster/_eks/karpenter-path:
  terraform_data.cluster__eks_karpenter-path_583CFFCE:
    input:
      value: karpenter
      value-now: karpenter
    lifecycle:
      ignore_changes:
        - input.value
      postcondition:
        - condition: ${self.input.value == self.input.value-now}
          error_message: Karpenter was deployed as ${self.input.value}. Under another id or scope it would be reinstalled, which ends all of its nodes. Move it back. If you have moved its resources in the state yourself, run `terraform state rm terraform_data.cluster__eks_karpenter-path_583CFFCE`.
platform/cluster/_eks/last-step:
  terraform_data.cluster__eks_last-step_09DB3F00:
    depends_on:
      - aws_eks_access_policy_association.cluster__eks_access--var-billing_role_arn-1eda02ec_AmazonEKSEditPolicy_F30BE0BF
      - aws_eks_access_policy_association.cluster__eks_access--var-shop_role_arn-71429aa5_AmazonEKSEditPolicy_645CC020
      - terraform_data.cluster_ready_C72153B4
    input: 1ae9737e
platform/cluster/_eks/managed-nodes/aws-policies:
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
platform/cluster/_eks/managed-nodes/role:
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
    name_prefix: platform-managed-
platform/cluster/_eks/node-hold:
  terraform_data.cluster__eks_node-hold_566B6C68:
    depends_on:
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
    for_each:
      aws_iam_role.cluster__eks_managed-nodes_role_E7296620: ""
    lifecycle:
      create_before_destroy: true
platform/cluster/_eks/role-entries:
  terraform_data.cluster__eks_role-entries_E4E14B88:
    input:
      addresses: ${jsonencode(local.cluster__eks_role-entries-hashes_895AB9F9)}
    lifecycle:
      ignore_changes:
        - input.addresses
      postcondition:
        - condition: ${self.input.addresses == jsonencode(local.cluster__eks_role-entries-hashes_895AB9F9)}
          error_message: The program writes the access entry of a role in another form or under another key than before, such as a token for a literal. Terraform would take it for a new one, and then remove it as the old one. Put it back, or tell Terraform that they are the same:%{for old, value in jsondecode(self.input.addresses)}%{for new, same in local.cluster__eks_role-entries-hashes_895AB9F9}%{if value == same && old != new} `terraform state mv '${old}' '${new}'`%{endif}%{endfor}%{endfor} `terraform state rm terraform_data.cluster__eks_role-entries_E4E14B88`.
        - condition: ${length(distinct(values(local.cluster__eks_role-entries-hashes_895AB9F9))) == length(local.cluster__eks_role-entries-hashes_895AB9F9)}
          error_message: The program has the access entry of a role twice, in two forms such as a literal and a token, and AWS has only one for both. Keep one form. If both are deployed, first run `terraform state rm` on the one that goes.
    triggers_replace:
      - ${jsonencode(sort(values(local.cluster__eks_role-entries-hashes_895AB9F9)))}
platform/cluster/access-ready:
  terraform_data.cluster_access-ready_3079B64B:
    depends_on:
      - aws_eks_access_entry.cluster__eks_access--var-billing_role_arn-1eda02ec_entry_C4564428
      - aws_eks_access_entry.cluster__eks_access--var-shop_role_arn-71429aa5_entry_94779CC9
      - aws_eks_access_entry.cluster__eks_access-creator_entry_1C728DF1
      - aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466
      - aws_eks_access_policy_association.cluster__eks_access-creator_AmazonEKSClusterAdminPolicy_F4A76AE1
    input: ${aws_eks_cluster.cluster_A4C38409.id}
platform/cluster/cluster:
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
    name: platform
    role_arn: ${aws_iam_role.cluster_role_219ADFAC.arn}
    storage_config:
      block_storage:
        enabled: false
    upgrade_policy:
      support_type: EXTENDED
    version: "1.35"
    vpc_config:
      endpoint_private_access: true
      endpoint_public_access: true
      public_access_cidrs:
        - ${var.deployer_cidr}
      security_group_ids:
        - ${aws_security_group.cluster_control-plane-security_group_292B2E08.id}
      subnet_ids:
        - ${aws_route_table_association.network_private-0-association_9499BF76.subnet_id}
        - ${aws_route_table_association.network_private-1-association_CA03EA97.subnet_id}
        - ${aws_route_table_association.network_private-2-association_2F16635C.subnet_id}
    zonal_shift_config:
      enabled: false
platform/cluster/control-plane-security/group:
  aws_security_group.cluster_control-plane-security_group_292B2E08:
    description: EKS control plane
    lifecycle:
      create_before_destroy: true
    name_prefix: eks-platform-cluster-
    tags:
      Name: platform-cluster
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
platform/cluster/control-plane-security/in-tcp-443-nodes:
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
    to_port: 443
platform/cluster/fixed-settings:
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
        - condition: ${!((self.input.nodes-- == plantimestamp()) && !(self.input.since == plantimestamp()))}
          error_message: Another Name or Description replaces the node security group, and the apply cannot wait for self-managed nodes, for Karpenter's or for those of another stack. Until they are replaced, the running nodes would be cut off from the API or from the new nodes. Undo the edit, or accept that outage with `terraform state rm terraform_data.cluster_fixed-settings_B0537391`.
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
platform/cluster/key:
  aws_kms_key.cluster_key_D00E14E1:
    description: Secrets of the EKS cluster platform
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
platform/cluster/key-alias:
  aws_kms_alias.cluster_key-alias_8C4CED73:
    name: alias/eks/platform
    target_key_id: ${aws_kms_key.cluster_key_D00E14E1.key_id}
platform/cluster/key-guard:
  terraform_data.cluster_key-guard_C7B3EBB9:
    input: created
    lifecycle:
      ignore_changes:
        - input
      postcondition:
        - condition: ${self.input == "created"}
          error_message: EKS cannot change a cluster's encryption key. Put Encryption back as it was, or create a new cluster.
    triggers_replace: ${aws_eks_cluster.cluster_A4C38409.arn}
platform/cluster/logs:
  aws_cloudwatch_log_group.cluster_logs_1669D170:
    name: /aws/eks/platform/cluster
    retention_in_days: 90
platform/cluster/logs-guard:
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
      - platform
platform/cluster/node-security/group:
  aws_security_group.cluster_node-security_group_E7ED2FBC:
    description: EKS nodes
    lifecycle:
      create_before_destroy: true
    name_prefix: eks-platform-node-
    tags:
      Name: platform-node
      kubernetes.io/cluster/platform: owned
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
platform/cluster/node-security/in-all-self:
  aws_vpc_security_group_ingress_rule.cluster_node-security_in-all-self_E6C5523F:
    description: Between nodes and their pods
    ip_protocol: "-1"
    referenced_security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
platform/cluster/node-security/in-tcp-443-control-plane:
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
    to_port: 443
platform/cluster/node-security/in-tcp-4443-control-plane:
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
    to_port: 4443
platform/cluster/node-security/in-tcp-6443-control-plane:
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
    to_port: 6443
platform/cluster/node-security/in-tcp-8443-control-plane:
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
    to_port: 8443
platform/cluster/node-security/in-tcp-9443-control-plane:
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
    to_port: 9443
platform/cluster/node-security/in-tcp-10250-control-plane:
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
    to_port: 10250
platform/cluster/node-security/in-tcp-10251-control-plane:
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
    to_port: 10251
platform/cluster/node-security/out-all-0-0-0-0-0-84f4c837:
  aws_vpc_security_group_egress_rule.cluster_node-security_out-all-0-0-0-0-0-84f4c837_412817A4:
    cidr_ipv4: 0.0.0.0/0
    description: All outbound traffic
    ip_protocol: "-1"
    security_group_id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
platform/cluster/oidc:
  aws_iam_openid_connect_provider.cluster_oidc_E9345939:
    client_id_list:
      - sts.amazonaws.com
    url: ${aws_eks_cluster.cluster_A4C38409.identity[0].oidc[0].issuer}
platform/cluster/ready:
  terraform_data.cluster_ready_C72153B4:
    depends_on:
      - aws_cloudwatch_event_target.karpenter_events-to-queue_A558EF12
      - aws_eks_access_entry.cluster__eks_access--var-billing_role_arn-1eda02ec_entry_C4564428
      - aws_eks_access_entry.cluster__eks_access--var-shop_role_arn-71429aa5_entry_94779CC9
      - aws_eks_access_entry.cluster__eks_access-creator_entry_1C728DF1
      - aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466
      - aws_eks_access_policy_association.cluster__eks_access--var-billing_role_arn-1eda02ec_AmazonEKSEditPolicy_F30BE0BF
      - aws_eks_access_policy_association.cluster__eks_access--var-shop_role_arn-71429aa5_AmazonEKSEditPolicy_645CC020
      - aws_eks_access_policy_association.cluster__eks_access-creator_AmazonEKSClusterAdminPolicy_F4A76AE1
      - aws_eks_addon.cluster__eks_addon-aws-ebs-csi-driver_addon_E2FA3884
      - aws_eks_addon.cluster__eks_addon-cert-manager_addon_D09C8979
      - aws_eks_addon.cluster__eks_addon-coredns_addon_478DDA5C
      - aws_eks_addon.cluster__eks_addon-eks-pod-identity-agent_addon_F8D1AC6C
      - aws_eks_addon.cluster__eks_addon-external-dns_addon_E19804D2
      - aws_eks_addon.cluster__eks_addon-kube-proxy_addon_B1CEF6D7
      - aws_eks_addon.cluster__eks_addon-metrics-server_addon_F4D59ED1
      - aws_eks_addon.cluster__eks_addon-vpc-cni_addon_0E5E8826
      - aws_eks_node_group.system_group_2407C740
      - aws_eks_pod_identity_association._eks-helm__aws-load-balancer-controller_association_5EBDB456
      - aws_eks_pod_identity_association.cluster__eks_addon-cert-manager_association_E7FC5634
      - aws_eks_pod_identity_association.karpenter_association_4169B463
      - aws_iam_policy.karpenter_role_policy-instances_258FBBF4
      - aws_iam_policy.karpenter_role_policy-support_C8222C3D
      - aws_iam_role._eks-helm__aws-load-balancer-controller_role_8D0D9542
      - aws_iam_role.cluster__eks_addon-aws-ebs-csi-driver_role_8F0E9AEB
      - aws_iam_role.cluster__eks_addon-cert-manager_role_93533947
      - aws_iam_role.cluster__eks_addon-external-dns_role_B11DBE10
      - aws_iam_role.cluster__eks_managed-nodes_role_E7296620
      - aws_iam_role.cluster_role_219ADFAC
      - aws_iam_role.karpenter_node-role_B68B5979
      - aws_iam_role.karpenter_role_95D7A301
      - aws_iam_role_policy._eks-helm__aws-load-balancer-controller_role_required_67717029
      - aws_iam_role_policy.cluster__eks_addon-cert-manager_role_additional_1688C299
      - aws_iam_role_policy.cluster__eks_addon-external-dns_role_additional_EFC8A0C7
      - aws_iam_role_policy.cluster_role_required_3280A3A4
      - aws_iam_role_policy_attachment.cluster__eks_addon-aws-ebs-csi-driver_role_aws-policies_981AB732
      - aws_iam_role_policy_attachment.cluster__eks_managed-nodes_aws-policies_433A4C0C
      - aws_iam_role_policy_attachment.cluster_role_aws-policies_3E3D9B07
      - aws_iam_role_policy_attachment.karpenter_node-role_aws-policies_55741739
      - aws_iam_role_policy_attachment.karpenter_role_attach-instances_46BDEA30
      - aws_iam_role_policy_attachment.karpenter_role_attach-support_B02B8D3B
      - helm_release.karpenter_controller_EC2FE313
      - helm_release.karpenter_crds_451AD64B
      - helm_release.karpenter_nodes_0D5C4FC0
      - terraform_data.cluster__eks_node-hold_566B6C68
      - terraform_data.cluster_access-ready_3079B64B
platform/cluster/role/aws-policies:
  aws_iam_role_policy_attachment.cluster_role_aws-policies_3E3D9B07:
    for_each:
      AmazonEKSClusterPolicy: arn:aws:iam::aws:policy/AmazonEKSClusterPolicy
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - policy_arn
    policy_arn: ${each.value}
    role: ${aws_iam_role.cluster_role_219ADFAC.name}
platform/cluster/role/required:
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
platform/cluster/role/role:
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
    name_prefix: platform-cluster-
platform/cluster/version-guard:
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
platform/karpenter/association:
  aws_eks_pod_identity_association.karpenter_association_4169B463:
    cluster_name: ${aws_eks_cluster.cluster_A4C38409.id}
    depends_on:
      - aws_iam_role_policy_attachment.karpenter_role_attach-instances_46BDEA30
      - aws_iam_role_policy_attachment.karpenter_role_attach-support_B02B8D3B
    namespace: kube-system
    role_arn: ${aws_iam_role.karpenter_role_95D7A301.arn}
    service_account: karpenter
platform/karpenter/controller:
  helm_release.karpenter_controller_EC2FE313:
    chart: karpenter
    depends_on:
      - aws_cloudwatch_event_target.karpenter_events-to-queue_A558EF12
      - aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466
      - aws_eks_addon.cluster__eks_addon-coredns_addon_478DDA5C
      - aws_eks_addon.cluster__eks_addon-eks-pod-identity-agent_addon_F8D1AC6C
      - aws_eks_addon.cluster__eks_addon-kube-proxy_addon_B1CEF6D7
      - aws_eks_addon.cluster__eks_addon-vpc-cni_addon_0E5E8826
      - aws_eks_pod_identity_association.karpenter_association_4169B463
      - aws_iam_role_policy_attachment.karpenter_node-role_aws-policies_55741739
      - aws_iam_role_policy_attachment.karpenter_role_attach-instances_46BDEA30
      - aws_iam_role_policy_attachment.karpenter_role_attach-support_B02B8D3B
      - helm_release.karpenter_crds_451AD64B
    lifecycle:
      ignore_changes:
        - replace
        - upgrade_install
    max_history: 10
    name: karpenter
    namespace: kube-system
    provider: helm.eks
    repository: oci://public.ecr.aws/karpenter
    skip_crds: true
    timeout: 900
    upgrade_install: true
    values:
      - controller:
          resources:
            limits:
              memory: 1Gi
            requests:
              cpu: 500m
              memory: 1Gi
        dnsPolicy: Default
        replicas: 2
        serviceAccount:
          name: karpenter
        settings:
          clusterEndpoint: ${aws_eks_cluster.cluster_A4C38409.endpoint}
          clusterName: ${aws_eks_cluster.cluster_A4C38409.id}
          interruptionQueue: ${aws_sqs_queue.karpenter_queue_0EDB470C.name}
          isolatedVPC: false
    version: 1.14.1
    wait: true
platform/karpenter/crds:
  helm_release.karpenter_crds_451AD64B:
    chart: karpenter-crd
    depends_on:
      - aws_eks_access_entry.cluster__eks_access--var-billing_role_arn-1eda02ec_entry_C4564428
      - aws_eks_access_entry.cluster__eks_access--var-shop_role_arn-71429aa5_entry_94779CC9
      - aws_eks_access_entry.cluster__eks_access-creator_entry_1C728DF1
      - aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466
      - aws_eks_access_policy_association.cluster__eks_access--var-billing_role_arn-1eda02ec_AmazonEKSEditPolicy_F30BE0BF
      - aws_eks_access_policy_association.cluster__eks_access--var-shop_role_arn-71429aa5_AmazonEKSEditPolicy_645CC020
      - aws_eks_access_policy_association.cluster__eks_access-creator_AmazonEKSClusterAdminPolicy_F4A76AE1
      - aws_eks_node_group.system_group_2407C740
      - terraform_data.cluster_access-ready_3079B64B
    lifecycle:
      ignore_changes:
        - replace
        - upgrade_install
    max_history: 10
    name: karpenter-crd
    namespace: kube-system
    provider: helm.eks
    repository: oci://public.ecr.aws/karpenter
    timeout: 900
    upgrade_install: true
    version: 1.14.1
    wait: true
platform/karpenter/events:
  aws_cloudwatch_event_rule.karpenter_events_CCAA0CAB:
    description: Interruptions of Karpenter's nodes
    event_pattern:
      detail-type:
        - AWS Health Event
        - EC2 Capacity Reservation Instance Interruption Warning
        - EC2 Instance Rebalance Recommendation
        - EC2 Instance State-change Notification
        - EC2 Spot Instance Interruption Warning
      source:
        - aws.ec2
        - aws.health
    name_prefix: karpenter-platform-
platform/karpenter/events-to-queue:
  aws_cloudwatch_event_target.karpenter_events-to-queue_A558EF12:
    arn: ${aws_sqs_queue.karpenter_queue_0EDB470C.arn}
    rule: ${aws_cloudwatch_event_rule.karpenter_events_CCAA0CAB.name}
    target_id: karpenter
platform/karpenter/node-role/aws-policies:
  aws_iam_role_policy_attachment.karpenter_node-role_aws-policies_55741739:
    for_each:
      AmazonEC2ContainerRegistryPullOnly: arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryPullOnly
      AmazonEKS_CNI_Policy: arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy
      AmazonEKSWorkerNodePolicy: arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy
    lifecycle:
      create_before_destroy: true
      ignore_changes:
        - policy_arn
    policy_arn: ${each.value}
    role: ${aws_iam_role.karpenter_node-role_B68B5979.name}
platform/karpenter/node-role/role:
  aws_iam_role.karpenter_node-role_B68B5979:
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
    name_prefix: platform-karpenter-node-
platform/karpenter/nodes:
  helm_release.karpenter_nodes_0D5C4FC0:
    chart: ./assets/karpenter_nodes-chart_2DECCD38/D43724153D1D03527AB13065015E0118
    depends_on:
      - helm_release.karpenter_controller_EC2FE313
    lifecycle:
      ignore_changes:
        - replace
        - upgrade_install
    max_history: 10
    name: karpenter-nodes
    namespace: kube-system
    provider: helm.eks
    timeout: 900
    upgrade_install: true
    values:
      - manifests:
          - apiVersion: karpenter.k8s.aws/v1
            kind: EC2NodeClass
            metadata:
              name: default
            spec:
              amiFamily: AL2023
              amiSelectorTerms:
                - alias: al2023@latest
              role: ${aws_iam_role.karpenter_node-role_B68B5979.name}
              securityGroupSelectorTerms:
                - id: ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
              subnetSelectorTerms:
                - id: ${aws_route_table_association.network_private-0-association_9499BF76.subnet_id}
                - id: ${aws_route_table_association.network_private-1-association_CA03EA97.subnet_id}
                - id: ${aws_route_table_association.network_private-2-association_2F16635C.subnet_id}
          - apiVersion: karpenter.sh/v1
            kind: NodePool
            metadata:
              name: default
            spec:
              disruption:
                consolidateAfter: 1m
                consolidationPolicy: WhenEmptyOrUnderutilized
              limits:
                cpu: "1000"
              template:
                spec:
                  nodeClassRef:
                    group: karpenter.k8s.aws
                    kind: EC2NodeClass
                    name: default
                  requirements:
                    - key: karpenter.sh/capacity-type
                      operator: In
                      values:
                        - on-demand
                    - key: kubernetes.io/os
                      operator: In
                      values:
                        - linux
                    - key: kubernetes.io/arch
                      operator: In
                      values:
                        - amd64
                    - key: karpenter.k8s.aws/instance-category
                      operator: In
                      values:
                        - c
                        - m
                        - r
                    - key: karpenter.k8s.aws/instance-generation
                      operator: Gt
                      values:
                        - "2"
    version: 1.0.0
    wait: true
platform/karpenter/nodes-guard:
  terraform_data.karpenter_nodes-guard_5D7EC1A0:
    depends_on:
      - aws_eks_access_entry.cluster__eks_access-karpenter-node-role-8f484add_entry_AB4C9466
      - aws_iam_role_policy_attachment.karpenter_node-role_aws-policies_55741739
    input:
      pool-37a8eec1: ${plantimestamp()}
      pool-place-1: ${plantimestamp()}
      profile: unset
      role: /platform-karpenter-node-
      role-now: /platform-karpenter-node-
      windows-classes: unset
    lifecycle:
      ignore_changes:
        - input.pool-37a8eec1
        - input.pool-place-1
        - input.profile
        - input.role
        - input.windows-classes
      postcondition:
        - condition: ${self.input.role == self.input.role-now}
          error_message: Karpenter's nodes would lose their role, as its name, path or ARN has changed. First remove the pools that use it, and wait until their nodes are gone. Then run `terraform state rm terraform_data.karpenter_nodes-guard_5D7EC1A0`, and deploy this.
        - condition: ${!(self.input.profile == "set")}
          error_message: Karpenter's nodes would lose their instance profile, as InstanceProfile is no longer set. First remove the pools that use it, and wait until their nodes are gone. Then run `terraform state rm terraform_data.karpenter_nodes-guard_5D7EC1A0`, and deploy this.
        - condition: '${!(((self.input.pool-37a8eec1 == plantimestamp()) ? 1 : 0) > ((self.input.pool-place-1 == plantimestamp()) ? 1 : 0))}'
          error_message: A pool would be deleted as another is created, and Karpenter would drain all of its nodes at once, before the new pool has any. Add the new pool, deploy, and move the pods to it. Then remove the old one. If it has no nodes, run `terraform state rm terraform_data.karpenter_nodes-guard_5D7EC1A0`.
        - condition: ${!(self.input.windows-classes == "set")}
          error_message: Karpenter's Windows nodes would lose their role along with their class. Set Windows in karpenter.Props for this deploy, and remove it once those nodes are gone.
    triggers_replace:
      - ${aws_eks_cluster.cluster_A4C38409.arn}
platform/karpenter/queue:
  aws_sqs_queue.karpenter_queue_0EDB470C:
    message_retention_seconds: 300
    name: karpenter-platform
    policy:
      Statement:
        - Action: sqs:SendMessage
          Condition:
            ArnEquals:
              aws:SourceArn: ${jsonencode("${""}${aws_cloudwatch_event_rule.karpenter_events_CCAA0CAB.arn}")}
          Effect: Allow
          Principal:
            Service: events.amazonaws.com
          Resource: '*'
          Sid: InterruptionEvents
        - Action: sqs:*
          Condition:
            Bool:
              aws:SecureTransport: "false"
          Effect: Deny
          Principal:
            AWS: '*'
          Resource: '*'
          Sid: DenyHTTP
      Version: "2012-10-17"
    sqs_managed_sse_enabled: true
platform/karpenter/role/attach-instances:
  aws_iam_role_policy_attachment.karpenter_role_attach-instances_46BDEA30:
    lifecycle:
      create_before_destroy: true
    policy_arn: ${aws_iam_policy.karpenter_role_policy-instances_258FBBF4.arn}
    role: ${aws_iam_role.karpenter_role_95D7A301.name}
platform/karpenter/role/attach-support:
  aws_iam_role_policy_attachment.karpenter_role_attach-support_B02B8D3B:
    lifecycle:
      create_before_destroy: true
    policy_arn: ${aws_iam_policy.karpenter_role_policy-support_C8222C3D.arn}
    role: ${aws_iam_role.karpenter_role_95D7A301.name}
platform/karpenter/role/policy-instances:
  aws_iam_policy.karpenter_role_policy-instances_258FBBF4:
    lifecycle:
      create_before_destroy: true
    name_prefix: platform-karpenter-instances-
    policy:
      Statement:
        - Action:
            - ec2:RunInstances
            - ec2:CreateFleet
          Effect: Allow
          Resource:
            - arn:aws:ec2:us-east-1::image/*
            - arn:aws:ec2:us-east-1::snapshot/*
            - arn:aws:ec2:us-east-1:*:security-group/*
            - arn:aws:ec2:us-east-1:*:subnet/*
            - arn:aws:ec2:us-east-1:*:capacity-reservation/*
            - arn:aws:ec2:us-east-1:*:placement-group/*
        - Action:
            - ec2:RunInstances
            - ec2:CreateFleet
          Condition:
            StringEquals:
              aws:ResourceTag/kubernetes.io/cluster/platform: owned
            StringLike:
              aws:ResourceTag/karpenter.sh/nodepool: '*'
          Effect: Allow
          Resource: arn:aws:ec2:us-east-1:*:launch-template/*
        - Action:
            - ec2:RunInstances
            - ec2:CreateFleet
            - ec2:CreateLaunchTemplate
          Condition:
            StringEquals:
              aws:RequestTag/eks:eks-cluster-name: platform
              aws:RequestTag/kubernetes.io/cluster/platform: owned
            StringLike:
              aws:RequestTag/karpenter.sh/nodepool: '*'
          Effect: Allow
          Resource:
            - arn:aws:ec2:us-east-1:*:fleet/*
            - arn:aws:ec2:us-east-1:*:instance/*
            - arn:aws:ec2:us-east-1:*:volume/*
            - arn:aws:ec2:us-east-1:*:network-interface/*
            - arn:aws:ec2:us-east-1:*:launch-template/*
            - arn:aws:ec2:us-east-1:*:spot-instances-request/*
        - Action: ec2:CreateTags
          Condition:
            StringEquals:
              aws:RequestTag/eks:eks-cluster-name: platform
              aws:RequestTag/kubernetes.io/cluster/platform: owned
              ec2:CreateAction:
                - RunInstances
                - CreateFleet
                - CreateLaunchTemplate
            StringLike:
              aws:RequestTag/karpenter.sh/nodepool: '*'
          Effect: Allow
          Resource:
            - arn:aws:ec2:us-east-1:*:fleet/*
            - arn:aws:ec2:us-east-1:*:instance/*
            - arn:aws:ec2:us-east-1:*:volume/*
            - arn:aws:ec2:us-east-1:*:network-interface/*
            - arn:aws:ec2:us-east-1:*:launch-template/*
            - arn:aws:ec2:us-east-1:*:spot-instances-request/*
        - Action: ec2:CreateTags
          Condition:
            ForAllValues:StringEquals:
              aws:TagKeys:
                - eks:eks-cluster-name
                - karpenter.sh/nodeclaim
                - Name
            StringEquals:
              aws:ResourceTag/kubernetes.io/cluster/platform: owned
            StringEqualsIfExists:
              aws:RequestTag/eks:eks-cluster-name: platform
            StringLike:
              aws:ResourceTag/karpenter.sh/nodepool: '*'
          Effect: Allow
          Resource: arn:aws:ec2:us-east-1:*:instance/*
        - Action:
            - ec2:TerminateInstances
            - ec2:DeleteLaunchTemplate
          Condition:
            StringEquals:
              aws:ResourceTag/kubernetes.io/cluster/platform: owned
            StringLike:
              aws:ResourceTag/karpenter.sh/nodepool: '*'
          Effect: Allow
          Resource:
            - arn:aws:ec2:us-east-1:*:instance/*
            - arn:aws:ec2:us-east-1:*:launch-template/*
      Version: "2012-10-17"
platform/karpenter/role/policy-support:
  aws_iam_policy.karpenter_role_policy-support_C8222C3D:
    lifecycle:
      create_before_destroy: true
    name_prefix: platform-karpenter-support-
    policy:
      Statement:
        - Action: iam:PassRole
          Condition:
            StringEquals:
              iam:PassedToService:
                - ec2.amazonaws.com
                - ec2.amazonaws.com.cn
          Effect: Allow
          Resource: ${jsonencode("${""}${aws_iam_role.karpenter_node-role_B68B5979.arn}")}
        - Action: iam:CreateInstanceProfile
          Condition:
            StringEquals:
              aws:RequestTag/eks:eks-cluster-name: platform
              aws:RequestTag/kubernetes.io/cluster/platform: owned
              aws:RequestTag/topology.kubernetes.io/region: us-east-1
            StringLike:
              aws:RequestTag/karpenter.k8s.aws/ec2nodeclass: '*'
          Effect: Allow
          Resource: ${jsonencode("${""}arn:aws:iam::${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:instance-profile/*")}
        - Action: iam:TagInstanceProfile
          Condition:
            StringEquals:
              aws:RequestTag/eks:eks-cluster-name: platform
              aws:RequestTag/kubernetes.io/cluster/platform: owned
              aws:RequestTag/topology.kubernetes.io/region: us-east-1
              aws:ResourceTag/kubernetes.io/cluster/platform: owned
              aws:ResourceTag/topology.kubernetes.io/region: us-east-1
            StringLike:
              aws:RequestTag/karpenter.k8s.aws/ec2nodeclass: '*'
              aws:ResourceTag/karpenter.k8s.aws/ec2nodeclass: '*'
          Effect: Allow
          Resource: ${jsonencode("${""}arn:aws:iam::${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:instance-profile/*")}
        - Action:
            - iam:AddRoleToInstanceProfile
            - iam:RemoveRoleFromInstanceProfile
            - iam:DeleteInstanceProfile
          Condition:
            StringEquals:
              aws:ResourceTag/kubernetes.io/cluster/platform: owned
              aws:ResourceTag/topology.kubernetes.io/region: us-east-1
            StringLike:
              aws:ResourceTag/karpenter.k8s.aws/ec2nodeclass: '*'
          Effect: Allow
          Resource: ${jsonencode("${""}arn:aws:iam::${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:instance-profile/*")}
        - Action: iam:GetInstanceProfile
          Effect: Allow
          Resource: ${jsonencode("${""}arn:aws:iam::${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:instance-profile/*")}
        - Action: iam:ListInstanceProfiles
          Effect: Allow
          Resource: '*'
        - Action:
            - ec2:DescribeCapacityReservations
            - ec2:DescribeImages
            - ec2:DescribeInstances
            - ec2:DescribeInstanceStatus
            - ec2:DescribeInstanceTypeOfferings
            - ec2:DescribeInstanceTypes
            - ec2:DescribeLaunchTemplates
            - ec2:DescribePlacementGroups
            - ec2:DescribeSecurityGroups
            - ec2:DescribeSpotPriceHistory
            - ec2:DescribeSubnets
          Condition:
            StringEquals:
              aws:RequestedRegion: us-east-1
          Effect: Allow
          Resource: '*'
        - Action: ssm:GetParameter
          Effect: Allow
          Resource: arn:aws:ssm:us-east-1::parameter/aws/service/*
        - Action: pricing:GetProducts
          Effect: Allow
          Resource: '*'
        - Action: eks:DescribeCluster
          Effect: Allow
          Resource: ${jsonencode("${""}arn:aws:eks:us-east-1:${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:cluster/platform")}
        - Action: arc-zonal-shift:GetManagedResource
          Condition:
            StringEquals:
              arc-zonal-shift:ResourceIdentifier: ${jsonencode("${""}arn:aws:eks:us-east-1:${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:cluster/platform")}
          Effect: Allow
          Resource: '*'
        - Action:
            - sqs:DeleteMessage
            - sqs:GetQueueUrl
            - sqs:ReceiveMessage
          Effect: Allow
          Resource: ${jsonencode("${""}arn:aws:sqs:us-east-1:${data.aws_caller_identity._eks-lookups_caller_8D73FA1A.account_id}:karpenter-platform")}
      Version: "2012-10-17"
platform/karpenter/role/role:
  aws_iam_role.karpenter_role_95D7A301:
    assume_role_policy:
      Statement:
        - Action:
            - sts:AssumeRole
            - sts:TagSession
          Condition:
            StringEquals:
              aws:RequestTag/eks-cluster-name: platform
              aws:RequestTag/kubernetes-namespace: kube-system
              aws:RequestTag/kubernetes-service-account: karpenter
          Effect: Allow
          Principal:
            Service: pods.eks.amazonaws.com
          Sid: Default
      Version: "2012-10-17"
    description: Karpenter controller
    force_detach_policies: true
    lifecycle:
      create_before_destroy: true
    name_prefix: platform-karpenter-
platform/network/default-security:
  aws_default_security_group.network_default-security_AF850A44:
    tags:
      Name: network-default
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
platform/network/endpoint-s3:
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
platform/network/internet:
  aws_internet_gateway.network_internet_0A851712:
    tags:
      Name: network
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
platform/network/nat-0:
  aws_nat_gateway.network_nat-0_D2F55FEE:
    allocation_id: ${aws_eip.network_nat-0-address_AFC5980F.id}
    subnet_id: ${aws_route_table_association.network_public-0-association_9871BB83.subnet_id}
    tags:
      Name: network-nat-0
platform/network/nat-0-address:
  aws_eip.network_nat-0-address_AFC5980F:
    domain: vpc
    lifecycle:
      create_before_destroy: true
    tags:
      Name: network-nat-0
platform/network/nat-guard:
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
platform/network/private-0:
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
platform/network/private-0-association:
  aws_route_table_association.network_private-0-association_9499BF76:
    depends_on:
      - aws_route.network_private-0-ipv4_CEB63FDB
      - aws_vpc_endpoint.network_endpoint-s3_A6501215
    route_table_id: ${aws_route_table.network_private-0-routes_C03CB896.id}
    subnet_id: ${aws_subnet.network_private-0_A0649C48.id}
platform/network/private-0-ipv4:
  aws_route.network_private-0-ipv4_CEB63FDB:
    destination_cidr_block: 0.0.0.0/0
    nat_gateway_id: ${aws_nat_gateway.network_nat-0_D2F55FEE.id}
    route_table_id: ${aws_route_table.network_private-0-routes_C03CB896.id}
platform/network/private-0-routes:
  aws_route_table.network_private-0-routes_C03CB896:
    tags:
      Name: network-private-0
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
platform/network/private-1:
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
platform/network/private-1-association:
  aws_route_table_association.network_private-1-association_CA03EA97:
    depends_on:
      - aws_route.network_private-1-ipv4_871F805D
      - aws_vpc_endpoint.network_endpoint-s3_A6501215
    route_table_id: ${aws_route_table.network_private-1-routes_4F11009D.id}
    subnet_id: ${aws_subnet.network_private-1_4188AF2B.id}
platform/network/private-1-ipv4:
  aws_route.network_private-1-ipv4_871F805D:
    destination_cidr_block: 0.0.0.0/0
    nat_gateway_id: ${aws_nat_gateway.network_nat-0_D2F55FEE.id}
    route_table_id: ${aws_route_table.network_private-1-routes_4F11009D.id}
platform/network/private-1-routes:
  aws_route_table.network_private-1-routes_4F11009D:
    tags:
      Name: network-private-1
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
platform/network/private-2:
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
platform/network/private-2-association:
  aws_route_table_association.network_private-2-association_2F16635C:
    depends_on:
      - aws_route.network_private-2-ipv4_30A1E55B
      - aws_vpc_endpoint.network_endpoint-s3_A6501215
    route_table_id: ${aws_route_table.network_private-2-routes_949E5A88.id}
    subnet_id: ${aws_subnet.network_private-2_96169D1F.id}
platform/network/private-2-ipv4:
  aws_route.network_private-2-ipv4_30A1E55B:
    destination_cidr_block: 0.0.0.0/0
    nat_gateway_id: ${aws_nat_gateway.network_nat-0_D2F55FEE.id}
    route_table_id: ${aws_route_table.network_private-2-routes_949E5A88.id}
platform/network/private-2-routes:
  aws_route_table.network_private-2-routes_949E5A88:
    tags:
      Name: network-private-2
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
platform/network/public-0:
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
platform/network/public-0-association:
  aws_route_table_association.network_public-0-association_9871BB83:
    depends_on:
      - aws_route.network_public-ipv4_9A963BD9
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
    subnet_id: ${aws_subnet.network_public-0_A4E682E0.id}
platform/network/public-1:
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
platform/network/public-1-association:
  aws_route_table_association.network_public-1-association_7B215F9D:
    depends_on:
      - aws_route.network_public-ipv4_9A963BD9
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
    subnet_id: ${aws_subnet.network_public-1_8D79547B.id}
platform/network/public-2:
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
platform/network/public-2-association:
  aws_route_table_association.network_public-2-association_09EB8AF8:
    depends_on:
      - aws_route.network_public-ipv4_9A963BD9
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
    subnet_id: ${aws_subnet.network_public-2_7452BF82.id}
platform/network/public-ipv4:
  aws_route.network_public-ipv4_9A963BD9:
    destination_cidr_block: 0.0.0.0/0
    gateway_id: ${aws_internet_gateway.network_internet_0A851712.id}
    route_table_id: ${aws_route_table.network_public-routes_309B7EF4.id}
platform/network/public-routes:
  aws_route_table.network_public-routes_309B7EF4:
    tags:
      Name: network-public
    vpc_id: ${aws_vpc.network_vpc_4E8F0223.id}
platform/network/vpc:
  aws_vpc.network_vpc_4E8F0223:
    assign_generated_ipv6_cidr_block: false
    cidr_block: 10.0.0.0/16
    enable_dns_hostnames: true
    enable_dns_support: true
    tags:
      Name: network
platform/system/group:
  aws_eks_node_group.system_group_2407C740:
    ami_type: AL2023_ARM_64_STANDARD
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
        - scaling_config[0].desired_size
      postcondition:
        - condition: ${self.scaling_config[0].min_size <= self.scaling_config[0].desired_size && self.scaling_config[0].desired_size <= self.scaling_config[0].max_size}
          error_message: The group's live size is ${self.scaling_config[0].desired_size}, and EKS refuses a Size.Min above it or a Size.Max below it. Scale the group first, or set Size.Enforced for one deploy, which takes it to Size.Desired.
    node_group_name_prefix: system-
    node_repair_config:
      enabled: false
    node_role_arn: ${aws_iam_role.cluster__eks_managed-nodes_role_E7296620.arn}
    release_version: ${data.aws_ssm_parameter._eks-lookups_release-AL2023_ARM_64_STANDARD-1-35-050ab117_5EDBA2C5.insecure_value}
    scaling_config:
      desired_size: ${min(3, max(2, length(data.aws_instances._eks-lookups_nodes-platform-platform-system_C3AF8BDD.ids)))}
      max_size: 3
      min_size: 2
    subnet_ids:
      - ${aws_route_table_association.network_private-0-association_9499BF76.subnet_id}
      - ${aws_route_table_association.network_private-1-association_CA03EA97.subnet_id}
      - ${aws_route_table_association.network_private-2-association_2F16635C.subnet_id}
    taint:
      - effect: NO_SCHEDULE
        key: CriticalAddonsOnly
        value: "true"
    update_config:
      max_unavailable_percentage: 33
      update_strategy: DEFAULT
    version: ${aws_eks_cluster.cluster_A4C38409.version}
platform/system/template:
  aws_launch_template.system_template_8302B471:
    block_device_mappings:
      - device_name: /dev/xvda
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
    metadata_options:
      http_endpoint: enabled
      http_put_response_hop_limit: 1
      http_tokens: required
    name_prefix: platform-system-node-
    tag_specifications:
      - resource_type: instance
        tags:
          Name: platform-system
      - resource_type: volume
        tags:
          Name: platform-system
      - resource_type: network-interface
        tags:
          Name: platform-system
    update_default_version: true
    vpc_security_group_ids:
      - ${aws_security_group.cluster_node-security_group_E7ED2FBC.id}
