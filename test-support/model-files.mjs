// The smallest files of the text formats that a test can vary.

/** From the origin to 1, 1, 1, with UVs and no normals. The face that begins `f 4` is its top. */
export const CUBE_OBJ = `${["0 0 0", "1 0 0", "1 1 0", "0 1 0", "0 0 1", "1 0 1", "1 1 1", "0 1 1"].map((v) => `v ${v}\n`).join("")}
vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1
${["1432", "5678", "1265", "4873", "1584", "2376"].map((face) => `f ${[...face].map((v, at) => `${v}/${at + 1}`).join(" ")}\n`).join("")}`;

const SECOND = 46186158000;

/** A thin triangle that reaches to `tip`. With `take`, only a hip bone that goes two metres forwards in a second. */
export function fbx({ unit = 1, up = 1, tip = [0, 1, 0], take } = {}) {
  const mesh = `Model: 1, "Model::Figure", "Mesh" {
  }
  Geometry: 2, "Geometry::Figure", "Mesh" {
    Vertices: *9 { a: 0,0,0,1,0,0,${tip} }
    PolygonVertexIndex: *3 { a: 0,1,-3 }
  }`;
  const motion = `Model: 1, "Model::mixamorig:Hips", "LimbNode" {
    Properties70: { P: "Lcl Translation", "", "", "A",0,100,0 }
  }
  AnimationStack: 3, "AnimStack::Take 001", "" {
  }
  AnimationStack: 4, "AnimStack::${take}", "" {
  }
  AnimationLayer: 5, "AnimLayer::Layer0", "" {
  }
  AnimationCurveNode: 6, "AnimCurveNode::T", "" {
  }
  AnimationCurve: 7, "AnimCurve::", "" {
    KeyTime: *2 { a: 0,${SECOND} }
    KeyValueFloat: *2 { a: 0,200 }
    KeyAttrFlags: *1 { a: 4 }
    KeyAttrRefCount: *1 { a: 2 }
  }`;
  const links = take ? ['"OO",5,4', '"OO",6,5', '"OP",6,1, "Lcl Translation"', '"OP",7,6, "d|Z"'] : ['"OO",2,1'];
  return `; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400 }
GlobalSettings: {
  Properties70: {
    P: "UpAxis", "int", "Integer", "",${up}
    P: "FrontAxis", "int", "Integer", "",${up === 1 ? 2 : 1}
    P: "FrontAxisSign", "int", "Integer", "",${up === 1 ? 1 : -1}
    P: "UnitScaleFactor", "double", "Number", "",${unit}
  }
}
Objects: {
  ${take ? motion : mesh}
}
Connections: {
  ${['"OO",1,0', ...links].map((link) => `C: ${link}`).join("\n  ")}
}
`;
}

/** A thin triangle that reaches to `tip`. */
export function collada({ unit = 1, up = "Y_UP", tip = [0, 1, 0] } = {}) {
  return `<?xml version="1.0" encoding="utf-8"?>
<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
  <asset><unit meter="${unit}"/><up_axis>${up}</up_axis></asset>
  <library_geometries><geometry id="shape"><mesh>
    <source id="points">
      <float_array id="numbers" count="9">0 0 0 1 0 0 ${tip.join(" ")}</float_array>
      <technique_common><accessor source="#numbers" count="3" stride="3"/></technique_common>
    </source>
    <vertices id="corners"><input semantic="POSITION" source="#points"/></vertices>
    <triangles count="1"><input semantic="VERTEX" source="#corners" offset="0"/><p>0 1 2</p></triangles>
  </mesh></geometry></library_geometries>
  <library_visual_scenes><visual_scene id="scene">
    <node name="Figure"><instance_geometry url="#shape"/></node>
  </visual_scene></library_visual_scenes>
  <scene><instance_visual_scene url="#scene"/></scene>
</COLLADA>
`;
}

export const STL = `solid one
facet normal 0 0 0
outer loop
vertex 0 0 0
vertex 1 0 0
vertex 0 1 0
endloop
endfacet
endsolid one
`;

export const PLY = `ply
format ascii 1.0
element vertex 3
property float x
property float y
property float z
element face 1
property list uchar int vertex_indices
end_header
0 0 0
1 0 0
0 1 0
3 0 1 2
`;
