# Packaging, and the checks of what is in deploy/ and k8s/. The Makefile includes this.
PREFIX ?= /usr/local
PROMETHEUS = .tools/prometheus

.PHONY: install dist test-proxy test-deploy deploy-libraries

install: build ## Copy the programs to PREFIX/bin (/usr/local by default)
	install -d '$(DESTDIR)$(PREFIX)/bin'
	install bin/* '$(DESTDIR)$(PREFIX)/bin'

dist: build ## Write the Debian package, the tarball and the clients to dist/
	scripts/dist.sh '$(VERSION)' '$(LDFLAGS)'

test-proxy: test-libraries $(LOCAL_CLUSTER) ## Check Compose's settings, and with nginx that no client can choose its address
	@$(LOCAL_CLUSTER) -test go test -vet=off -tags deploy -count=1 -run 'OwnAddress|IPv6|NotTrustedYet|^TestCompose$$' ./deploy

test-deploy: deploy-libraries dist $(PROMETHEUS) $(LOCAL_CLUSTER) ## Check packages, Compose, Kubernetes, Vault, nginx and monitoring with the real tools (Debian)
	PATH='$(abspath $(PROMETHEUS))/usr/bin':"$$PATH" $(LOCAL_CLUSTER) -test go test -tags deploy -count=1 -timeout 20m ./deploy

deploy-libraries:
	@scripts/system-libraries.sh deploy

# Unpacked, not installed: installing would start it as a service. conda-forge's build has no promtool.
$(PROMETHEUS):
	rm -rf $@.new && mkdir -p $@.new
	cd $@.new && { apt-get download -qq prometheus || { apt-get update -qq && apt-get download -qq prometheus; }; }
	cd $@.new && dpkg-deb --extract prometheus_*.deb .
	mv $@.new $@
