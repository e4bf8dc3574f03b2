"""The iframe player of a signed link, and the oEmbed and Open Graph that describe it."""

from typing import Annotated, Literal
from urllib.parse import urlencode
from xml.etree import ElementTree

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from markupsafe import Markup
from pydantic import BaseModel

from app.api.clips import Token
from app.api.deps import LibraryDep
from app.api.links import absolute, links_of
from app.api.showings import find_showing
from app.api.signing import PLAYLIST, token_in
from app.library.errors import NotFoundError
from app.video.sizes import CLIP_HEIGHT, STILL_HEIGHT, capped
from app.web.embed import TEMPLATES

router = APIRouter(tags=["embedding"])

PLAYER_SIDE = 640
IFRAME = Markup(
    '<iframe src="{}" width="{}" height="{}" title="{}" style="border:0" loading="lazy" '
    'allow="autoplay; fullscreen; picture-in-picture"></iframe>'
)

Pixels = Annotated[int | None, Query(ge=1, description="In pixels. The player keeps its shape.")]


class OEmbed(BaseModel):
    version: Literal["1.0"] = "1.0"
    type: Literal["video"] = "video"
    provider_name: str = "Sightscreen"
    provider_url: str
    title: str
    html: str
    width: int
    height: int
    thumbnail_url: str | None = None
    thumbnail_width: int | None = None
    thumbnail_height: int | None = None


@router.head("/embed/{token}", include_in_schema=False)
@router.get("/embed/{token}", response_class=HTMLResponse)
def get_player(
    token: Token,
    library: LibraryDep,
    request: Request,
    autoplay: Annotated[bool, Query(description="Browsers mostly want `muted` too.")] = False,
    muted: bool = False,
    loop: bool = False,
) -> Response:
    """An `embed_url`: the page that plays one clip or a playlist, in an iframe or by itself."""
    links = links_of(request)
    try:
        grant = links.signer.read(token)
        showing = find_showing(library, grant)
    except NotFoundError as error:
        if "text/html" not in request.headers.get("accept", ""):
            raise
        return HTMLResponse(TEMPLATES.get_template("gone.html").render(reason=error), 404)
    items = [(item, links.to_clip(item.grant)) for item in showing.items]
    (first, first_links), url = items[0], links.to_player(grant)
    open_graph = {
        "type": "video.other",
        "site_name": "Sightscreen",
        "url": url,
        "title": showing.title,
        "description": showing.description,
        "image": first_links["thumbnail_url"],
        **dict(zip(("image:width", "image:height"), capped(first.size, STILL_HEIGHT), strict=True)),
        "video": first_links["clip_url"],
        "video:type": "video/mp4",
        **dict(zip(("video:width", "video:height"), capped(first.size, CLIP_HEIGHT), strict=True)),
    }
    page = TEMPLATES.get_template("player.html").render(
        showing=showing,
        items=items,
        playlist=grant.part == PLAYLIST,
        open_graph=open_graph,
        oembed_url=absolute(request, f"/oembed?{urlencode({'url': url})}"),
        autoplay=autoplay,
        muted=muted,
        repeat=loop,
    )
    return HTMLResponse(page)


@router.get("/oembed", response_model=OEmbed, responses={200: {"content": {"text/xml": {}}}})
def get_oembed(
    url: Annotated[str, Query(description="The `embed_url` of a hit or a playlist.")],
    library: LibraryDep,
    request: Request,
    maxwidth: Pixels = None,
    maxheight: Pixels = None,
    format: Literal["json", "xml"] = "json",
) -> Response:
    """The iframe for a link, as oEmbed 1.0. The thumbnail is left out where it would not fit."""
    links = links_of(request)
    grant = links.signer.read(token_in(url))
    showing = find_showing(library, grant)
    first = showing.items[0]
    width, height = (16, 9) if grant.part == PLAYLIST else first.size
    max_width, max_height = maxwidth or PLAYER_SIDE, maxheight or PLAYER_SIDE
    scale = min(min(max_width, PLAYER_SIDE) / width, min(max_height, PLAYER_SIDE) / height)
    width, height = max(1, round(width * scale)), max(1, round(height * scale))
    title = "".join(filter(str.isprintable, " ".join(showing.title.split())))
    reply = OEmbed(
        provider_url=absolute(request, ""),
        title=title,
        html=str(IFRAME.format(links.to_player(grant), width, height, title)),
        width=width,
        height=height,
    )
    still = capped(first.size, STILL_HEIGHT)
    if still[0] <= max_width and still[1] <= max_height:
        reply.thumbnail_url = links.to_clip(first.grant)["thumbnail_url"]
        reply.thumbnail_width, reply.thumbnail_height = still
    fields = reply.model_dump(exclude_none=True)
    anyone = {"Access-Control-Allow-Origin": "*"}  # It tells only what the link itself shows.
    if format == "json":
        return JSONResponse(fields, headers=anyone)
    root = ElementTree.Element("oembed")
    for name, value in fields.items():
        ElementTree.SubElement(root, name).text = str(value)
    xml = ElementTree.tostring(root, "utf-8", xml_declaration=True)
    return Response(xml, headers=anyone, media_type="text/xml")
