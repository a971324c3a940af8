package kubernetes

import (
	"cmp"

	"github.com/aws/constructs-go/constructs/v10"
	"github.com/hashicorp/terraform-cdk-go/cdktf"

	"github.com/cdktfeks/cdktf-eks/internal/check"
	"github.com/cdktfeks/cdktf-eks/internal/helm"
	"github.com/cdktfeks/cdktf-eks/internal/manifest"
	"github.com/cdktfeks/cdktf-eks/internal/model"
	"github.com/cdktfeks/cdktf-eks/internal/tf"
)

// DefaultStorageProps describes the StorageClass for volume claims that name none. Kubernetes cannot edit a class,
// so any change deletes it and creates it again. Existing volumes stay as they are.
type DefaultStorageProps struct {
	// Connection is required. Its cluster needs Auto Mode, or the add-on "aws-ebs-csi-driver".
	Connection *Connection
	// Name is the class's. Default: "gp3".
	Name string
	// Driver creates the volumes. AutoModeDriver serves only Auto Mode's nodes, and EBSDriver only the others.
	// Default: AutoModeDriver if the cluster's props have AutoMode, and otherwise EBSDriver.
	Driver StorageDriver
	// Parameters are passed to the driver, such as "iops" or "kmsKeyId". They are added to, or override, "type":
	// "gp3" and "encrypted": "true". If you name a key, the driver's role must be allowed to use it. Default:
	// none.
	Parameters map[string]string
	// Retain keeps a volume when its claim is deleted. Default: false, as in Kubernetes.
	Retain bool
}

// StorageDriver is the provisioner of a StorageClass.
type StorageDriver string

// The drivers of EBS volumes.
const (
	EBSDriver      StorageDriver = "ebs.csi.aws.com"
	AutoModeDriver StorageDriver = "ebs.csi.eks.amazonaws.com"
)

// DefaultStorage is a cluster's default StorageClass.
type DefaultStorage struct {
	constructs.Construct
	// Release is the helm_release that holds it.
	Release cdktf.TerraformResource
}

// ReleaseName returns the name of the Helm release. What uses it waits for the release.
func (s *DefaultStorage) ReleaseName() string { return helm.NameOf(s.Release) }

// NewDefaultStorage makes encrypted gp3 volumes the cluster's default. A new cluster has no default.
func NewDefaultStorage(scope constructs.Construct, id string, props DefaultStorageProps) (*DefaultStorage, error) {
	r := check.New(scope, id, props)
	connection := helm.To(r, props.Connection)
	if connection == nil {
		return nil, r.Err()
	}
	cluster := connection.View
	props.Name = cmp.Or(r.Field("Name").Text(props.Name, check.ObjectName), "gp3")
	props.Driver = check.Choice(r.Field("Driver"), props.Driver, EBSDriver, AutoModeDriver)
	switch {
	case props.Driver == "" && cluster.AutoMode:
		props.Driver = AutoModeDriver
	case props.Driver == "":
		props.Driver = EBSDriver
	case props.Driver == AutoModeDriver && !cluster.AutoMode && !cluster.Existing:
		r.Field("Driver").Fail("is that of Auto Mode, which is off in this cluster: leave it empty")
	}
	release := helm.Release{Name: helm.CheckManifestsName(r.Field("Connection"), "default-storage"), Stage: model.Controllers}
	class := props.class()
	objects := connection.NewObjects(r)
	objects.Add(r.Field("Name"), manifest.Object{Body: class, Type: "StorageClass.storage.k8s.io", Name: props.Name})
	if err := objects.Prepare(r.Field("Parameters")); err != nil {
		return nil, err
	}

	s := &DefaultStorage{}
	// Kubernetes refuses to change a class.
	release.ReplacedBy = helm.Encode(class)
	if props.Driver == EBSDriver {
		release.Job = model.MakesEBSVolumes
	}
	s.Release = objects.Install(cluster.Mount(r, s, nil, nil), release)
	return s, nil
}

func (p DefaultStorageProps) class() helm.Object {
	class := helm.Object{
		"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass",
		"metadata":    helm.Object{"name": p.Name, "annotations": helm.Object{"storageclass.kubernetes.io/is-default-class": "true"}},
		"provisioner": string(p.Driver),
		"parameters":  helm.Map(tf.Merge(map[string]string{"type": "gp3", "encrypted": "true"}, p.Parameters)),
		// A volume is in one zone, so it is made once its pod has a node.
		"volumeBindingMode": "WaitForFirstConsumer", "allowVolumeExpansion": true, "reclaimPolicy": "Delete",
	}
	if p.Retain {
		class["reclaimPolicy"] = "Retain"
	}
	if p.Driver == AutoModeDriver {
		class["allowedTopologies"] = helm.List(helm.Object{
			"matchLabelExpressions": helm.List(helm.Object{"key": "eks.amazonaws.com/compute-type", "values": helm.List("auto")}),
		})
	}
	return class
}
