from .embedded.catalogue import PARTS as PARTS, EmbeddedPart as EmbeddedPart
from .embedded.catalogue import EmbeddedSettings as EmbeddedSettings, ModelSource as ModelSource
from .embedded.download import Wanted as Wanted, download_models as download_models, find_model as find_model
from .embedded.download import missing_models as missing_models
from .large import names as names
from .large.catalogue import LEAST_CONTEXT as LEAST_CONTEXT, MOST_CONTEXT as MOST_CONTEXT
from .large.catalogue import LargeSettings as LargeSettings, gigabytes as gigabytes
from .large.catalogue import memory_size as memory_size, offered_as as offered_as
from .large.hardware import Hardware as Hardware, recommend as recommend, survey as survey
from .large.names import model_id as model_id
from .remote.endpoint import LEAST_ENDPOINT_CONTEXT as LEAST_ENDPOINT_CONTEXT, MANAGED as MANAGED
from .remote.endpoint import MOST_CONCURRENCY as MOST_CONCURRENCY, Endpoint as Endpoint
from .remote.endpoint import RemoteModel as RemoteModel
from .remote.explore import USUAL_PORTS as USUAL_PORTS, Blind as Blind, LocalPort as LocalPort
from .remote.explore import drop_endpoint as drop_endpoint, find_local_servers as find_local_servers
from .remote.explore import keep_endpoint as keep_endpoint
from .remote.images.engine import SIZES as SIZES, USUAL_SHAPE as USUAL_SHAPE
from .remote.keys import KEYRING as KEYRING, find_key as find_key, forget_key as forget_key
from .remote.keys import key_variables as key_variables
from .remote.providers.base import PROVIDERS as PROVIDERS, ListedModel as ListedModel
from .remote.providers.base import image_models as image_models, model_forms as model_forms
from .remote.roles import MAIN_ROLES as MAIN_ROLES, AuditModels as AuditModels
from .remote.roles import FurtherSection as FurtherSection, RemoteSettings as RemoteSettings, Role as Role
from .remote.roles import choose_jury as choose_jury, choose_model as choose_model
from .remote.roles import choose_models as choose_models
from .standing import JudgedRole as JudgedRole, ModelStanding as ModelStanding, Standing as Standing
